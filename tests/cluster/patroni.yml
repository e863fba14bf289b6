# The same on each database host. Its name, addresses, folder and passwords come from PATRONI_* variables.
scope: boxoffice

# Not etcd3, with which Patroni 3.0.2 lets a primary that was cut off overwrite its successor's lock.
etcd:
  hosts: [10.0.0.11:2379, 10.0.0.12:2379, 10.0.0.13:2379]

bootstrap:
  initdb: [encoding: UTF8, locale: C.UTF-8, data-checksums]
  # Read only when the cluster is made. Later, use `patronictl edit-config`.
  dcs:
    synchronous_mode: true
    synchronous_mode_strict: true
    # Both, while both are there, so that the one that is further ahead takes over and the other needs no rewind.
    synchronous_node_count: 2
    # The least ttl that Patroni allows. loop_wait + 2 * retry_timeout must not exceed it.
    ttl: 20
    loop_wait: 1
    retry_timeout: 6
    # With restart_after_crash: fail over, as a restarted primary would show commits that no standby has.
    primary_start_timeout: 0
    postgresql:
      use_pg_rewind: true
      parameters:
        restart_after_crash: "off"
        # A commit that waits for a standby keeps its connection, after the replica has given up and opened another.
        max_connections: 200
        # The other standby's first try to follow a new primary fails, and commits wait for its second.
        wal_retrieve_retry_interval: 500ms
        # How long commits wait for a silent standby, before they go on with the other.
        wal_sender_timeout: 10s
        # pg_rewind needs the log back to the last checkpoint that both hosts share.
        wal_keep_size: 1GB
      pg_hba:
        - host all all 10.0.0.0/24 scram-sha-256
        - host replication replicator 10.0.0.0/24 scram-sha-256

postgresql:
  authentication:
    superuser: { username: postgres }
    replication: { username: replicator }
  parameters:
    unix_socket_directories: ""
