# Sourced by ./run: for each language, how its client is generated, and how its examples run against `url`.

generate_python() {
    openapi-python-client generate --path "$1" --meta none --output-path generated/boxoffice_client \
        --config "${2:-python.yml}" --fail-on-warning
}

run_python() {
    for example in sync.py webhook.py; do PYTHONPATH=generated python $example "$url" $key; done
}

generate_typescript() {
    openapi-typescript "$1" --default-non-nullable=false -o generated/schema.ts
    tsc --strict --skipLibCheck --module nodenext --target es2022 --types node --outDir generated/js "${2:-sync.ts}"
}

run_typescript() {
    node generated/js/sync.js "$url" $key
}

# example.py and example.ts were written against 0.1.0, and stay as they are. Each `sync` runs one with today's client.
check_released_clients() {
    # 0.1.0 describes /metrics only as OpenMetrics.
    { cat python.yml && echo "  application/openmetrics-text: text/plain"; } >generated/python.yml
    generate_python "$1" generated/python.yml
    PYTHONPATH=generated python example.py "$url" $key
    generate_typescript "$1" example.ts
    node generated/js/example.js "$url" $key
}

# Has javax.annotation.Generated, which the JDK no longer does.
annotations=/usr/share/java/geronimo-annotation-1.3-spec.jar

require_java_and_go() {
    command -v javac >/dev/null && command -v go >/dev/null && [ -f $annotations ] && return
    echo "On Debian, first run: apt-get install default-jdk-headless libgeronimo-annotation-1.3-spec-java golang-go" >&2
    exit 1
}

openapi_generator() {
    pip install --quiet openapi-generator-cli==7.26.0
    openapi-generator-cli generate "$@" >generated/log 2>&1 || { cat generated/log && false; }
}

# Jackson comes from the generator's own jar, as Debian lacks its module for java.time. Neither has JsonNullable.
generate_java() {
    openapi_generator -i "$1" -g java --library native -p openApiNullable=false -o generated/java
    classpath=generated/classes:$annotations:$(find "$tools/lib" -name openapi-generator.jar)
    javac -proc:none -cp "$classpath" -sourcepath generated/java/src/main/java -d generated/classes Example.java
}

run_java() {
    java -ea -cp "$classpath" Example "$url" $key
}

# docs/clients.md says what each option is for.
generate_go() {
    local renamed
    renamed=$(for name in AccessCode Cart Invoice Message Package Payment Production PromoCode Refund Scan Show Webhook; do printf 'New%s=%sInput,' $name $name; done)
    openapi_generator -i "$1" -g go -o generated/go/openapi --model-name-mappings "${renamed%,}" \
        -p enumClassPrefix=true,disallowAdditionalPropertiesIfNotPresent=false,withGoMod=false
    cp example.go generated/go
    (cd generated/go && go mod init example 2>/dev/null && GOPROXY=off go build -buildvcs=false)
}

run_go() {
    generated/go/example "$url" $key
}
