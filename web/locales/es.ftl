### Spanish, with "usted". Model-translated from en.ftl, and not reviewed by a native speaker.

language = Español
    .formats = es-ES
    .money =
        { $amount }{ "\u00A0" }{ $currency ->
            [EUR] €
            [GBP] £
           *[other] { $currency }
        }

## Every page

box-office = Taquilla
whats-on = Cartelera
see-whats-on = Ver la cartelera
site-links = Sitio
link-races = Carreras
link-api = API
page-failed = No se ha podido cargar la página
try-again = Volver a intentarlo
forget-orders = Quitar mis pedidos de este dispositivo
    .prompt = ¿Usa un equipo compartido?
    .confirm = Sus pedidos no cambian, pero necesitará sus enlaces para volver a verlos. ¿Quitarlos de este dispositivo?
wheelchair-place = Plaza para silla de ruedas
total = Total
price-split = { $price } + { $fee } de gastos
price-with-split = { $price } ({ $split })
includes-fees = Gastos de gestión incluidos
discount = { $amount } de descuento
time-left = Quedan { $time }
time-until = Hasta el { $time }
last-minute = Queda menos de un minuto.

refusal =
    .unsure = No hemos recibido respuesta y no sabemos si la operación se ha realizado. Puede volver a intentarlo sin riesgo.
    .unreachable = No se ha podido conectar con la taquilla. Compruebe su conexión y vuelva a intentarlo.
    .busy = Hay mucha demanda en este momento. Espere un poco y vuelva a intentarlo.
    .refused = No ha sido posible realizar la operación. Recargue la página o consulte en taquilla.
    .broken = Se ha producido un error en esta página. Recárguela y vuelva a intentarlo.
    .cart_checked_out = Estas entradas ya se han pedido en otra pestaña.
    .cart_expired = Se ha agotado el tiempo de reserva.
    .forbidden = Esa entrada solo se vende en taquilla.
    .not_on_sale = Esta función no está a la venta en este momento.
    .order_already_paid = Este pedido ya está pagado.
    .order_cancelled = Este pedido se ha modificado o cancelado.
    .order_expired = El plazo de pago ha vencido.
    .payment_declined = El pago ha sido rechazado y no se le ha cobrado nada. Puede volver a intentarlo.
    .payment_in_progress = Hay un pago en curso para este pedido. Espere un momento y vuelva a intentarlo.
    .precondition_failed = Sus entradas se han modificado en otra pestaña. Revíselas antes de continuar.
    .provider_unavailable = Stripe, que gestiona nuestros pagos con tarjeta, no responde. No se le ha cobrado nada y sus localidades siguen reservadas hasta que venza el plazo. Vuelva a intentarlo en un momento.
    .rate_limited = Se han hecho demasiadas solicitudes o reservas desde su red. Espere un minuto y vuelva a intentarlo.
    .seats_unavailable = Esas localidades ya no están disponibles.
    .validation_failed = Esa opción ya no está disponible.
    .wrong_state = La taquilla le guarda este pedido. Diríjase a ella para modificarlo.

seats-in-row =
    { $count ->
        [one] butaca
       *[other] butacas
    } { $numbers }
row-named = fila { $row }

## The foot of every page

link-website = Nuestra web
link-terms = Condiciones de venta
link-privacy = Privacidad
link-lost = ¿Ha perdido sus entradas?

## The programme

nothing-on = No hay funciones a la venta en este momento. Vuelva a visitarnos pronto.
book = Comprar
price-from = Desde { $amount }
price-free = Gratis
date-state =
    .available = A la venta
    .nearly_full = Últimas entradas
    .all_held = Todo reservado
    .sold_out = Agotado
    .not_yet = Próximamente
    .closed = Venta cerrada
may-come-back = Puede que se libere alguna localidad.
all-dates =
    { $count ->
        [one] Ver la fecha
       *[other] Ver las { $count } fechas
    }
to-production = Información y entradas
dates-of = Fechas de { $title }
filter = Buscar en la cartelera
    .words = Buscar
    .month = Mes
    .any-month = Todos los meses
    .found =
        { $count ->
            [0] No hay fechas que coincidan. Pruebe con otras palabras u otro mes.
            [one] 1 fecha encontrada.
           *[other] { $count } fechas encontradas.
        }
your-orders = Sus pedidos
title-and-time = { $title }, { $time }
order-status =
    .pending = Pendiente de pago
    .part_paid = Pagado en parte
    .paid = Pagado
    .balance_due = Confirmado, con importe pendiente
    .expired = Caducado
    .cancelled = Cancelado
    .refunded = Reembolsado
    .unsettled = Pago sin confirmar
    .called_off = Función cancelada

## A production

production-unknown = No encontramos ese espectáculo
    .text = Puede que el enlace esté incompleto o que el espectáculo ya no esté en cartel.
poster-of = Cartel de { $title }
running-time =
    .minutes = Duración: { $minutes } min
    .hours = Duración: { $hours } h
    .both = Duración: { $hours } h { $minutes } min
choose-date = Elegir fecha
dates = Fechas y entradas
    .months = Ir a un mes
    .none = No hay fechas a la venta en este momento.
    .sold-out = Las entradas están agotadas para todas las fechas.

## A show

other-dates = Todas las fechas e información
about-show = Sobre esta función
show-unknown = No encontramos esa función
    .text = Puede que el enlace esté incompleto o que la función aún no esté a la venta.
show-cancelled = Esta función se ha cancelado.
sales-closed = La venta por internet ha finalizado. Consulte en taquilla.
sales-open-on = La venta comienza el { $time }.
package-off-sale =
    .closed = Este abono no se vende por internet en este momento. Consulte en taquilla.
    .cancelled = Este abono no está a la venta porque se ha cancelado { $occasion }.
    .ended = Este abono ya no está a la venta porque ha finalizado la venta para { $occasion }.
package-unknown = No encontramos ese abono
    .text = Puede que el enlace esté incompleto o que el abono aún no esté a la venta.
package = La misma butaca en todas las fechas
    .about = Acerca de este abono
    .prices = Precios de una butaca para todas las fechas
    .map = El plano muestra las butacas que están libres en todas las fechas.
    .choose = Elegir butacas
    .includes-show = También en abono:
    .no-best-seats =
        { $count ->
            [one] No hay ninguna butaca así libre en todas las fechas.
           *[other] No hemos encontrado { $count } butacas así, juntas y libres en todas las fechas.
        } Pruebe con otra cantidad u otro precio, o elija en el plano.
access-code = Código de acceso
    .prompt = Tengo un código de acceso
    .use = Usar el código
    .accepted = Su código de acceso es válido, así que puede reservar antes de que comience la venta.
    .unknown = Ese código de acceso no existe aquí. Puede estar mal escrito, o ser de otra función o de un abono.
    .used-up = Ese código de acceso se ha agotado.
    .too-early = Su código de acceso es correcto, pero su preventa comienza el { $time }. Lo recordaremos aquí.
    .spent = El código de acceso con el que reservó sus localidades para { $occasion } se ha agotado o se ha retirado, así que no se ha realizado ningún pedido.
    .spent-keep = Introduzca otro código para conservar esas localidades, o quítelas para reservar el resto.
    .spent-remove = Quite esas localidades para reservar el resto. Después podrá volver a elegirlas con otro código.
    .another = Otro código de acceso
    .kept = El nuevo código es válido y conserva sus localidades. Puede continuar con su compra.
    .remove = Quitar esas localidades
choose-seats = Elija sus butacas
choose-tickets = Elija sus entradas
seats-available =
    { $count ->
        [one] 1 butaca disponible
       *[other] { $count } butacas disponibles
    }
seats-all-on-hold = No hay butacas libres, pero las reservadas pueden liberarse
seats-sold-out = Las butacas están agotadas
reconnecting = Reconectando…
seat-yours = Su selección
price-for-staff = (solo en taquilla)
seats =
    { $count ->
        [one] 1 butaca
       *[other] { $count } butacas
    }
places =
    { $count ->
        [one] 1 localidad
       *[other] { $count } localidades
    }
best-seats = Mejores butacas juntas
    .quantity = Cantidad
    .price = Precio
    .any-price = Cualquier precio
    .wheelchair = Con plaza para silla de ruedas
    .find = Buscar las mejores butacas
standing = Localidades sin numerar
    .quantity = Localidades en { $area }
    .add = Añadir localidades
    .left =
        { $count ->
            [0] agotadas
            [one] queda 1
           *[other] quedan { $count }
        }

## The seat map

map = Plano de la sala
    .legend = Leyenda
    .categories = Resaltar una categoría
    .select-area = Seleccionar una zona
    .zoom-in = Acercar
    .zoom-out = Alejar
    .fit = Sala
    .fit-hall = Ver toda la sala
    .keys = Flechas para moverse, Intro para elegir, N para la siguiente butaca libre, Re Pág y Av Pág para cambiar de zona, + y − para acercar y alejar.
    .row-key = Mayús+Intro elige toda la fila.
map-stage = E S C E N A R I O
map-cursor = { $seat }. { $details }.
map-state =
    .available = Libre
    .selected = Seleccionada
    .on-hold = Reservada
    .taken = Ocupada
    .held = Reservada
    .sold = Vendida
    .blocked = Bloqueada

## The basket

your-tickets = Sus entradas
basket-empty = Aún no ha elegido nada. Elija sus localidades y se las guardaremos mientras paga.
reserved = Reservadas
not-reserved = Aún sin reservar
just-taken = Recién ocupada
    .spoken = Se acaba de ocupar: { $seats }.
remove = Quitar
    .spoken = Quitar { $place }
    .done = Se ha quitado: { $place }.
ticket-type-for = Tipo de entrada para { $place }
seat-picked =
    Ha elegido: { $place }. { $count ->
        [one] 1 butaca
       *[other] { $count } butacas
    } por reservar.
reserve-seats =
    { $count ->
        [one] Reservar 1 butaca
       *[other] Reservar { $count } butacas
    }
total-includes =
    .fees = incluye { $fees } de gastos
    .donation = incluye un donativo de { $donation }
    .both = incluye { $fees } de gastos y un donativo de { $donation }
check-out = Continuar
ticket-count =
    { $count ->
        [one] 1 entrada
       *[other] { $count } entradas
    }
subscription-count =
    { $count ->
        [one] 1 abono
       *[other] { $count } abonos
    }
total-for = { $total } por { $contents }
place-at = { $place } ({ $occasion })
add-show = Añadir otra función
subscriptions = Abonos
date-count =
    { $count ->
        [one] 1 fecha
       *[other] { $count } fechas
    }
in-subscription = Esta butaca ({ $place }) forma parte de su abono { $title }. Para renunciar a ella en todas las fechas, quítela de su cesta.
basket = Su cesta
    .waiting = En su cesta: { $contents }
    .open = Ir a su cesta
    .lapsed = Se ha agotado el tiempo de su cesta.
    .empty = Vaciar la cesta
    .emptied = Su cesta está vacía.
    .finish = Terminar esa compra
    .currency = Esto se vende en { $currency } y su cesta está en { $other }. No se pueden pagar juntos, así que termine antes esa compra o vacíe la cesta.
    .full = Su cesta está llena. Termine la compra y reserve después el resto.
    .limit =
        { $count ->
            [one] Solo puede reservar 1 entrada a la vez para { $occasion }.
           *[other] Puede reservar hasta { $count } entradas a la vez para { $occasion }.
        }
    .moved = { $title } se ha trasladado al { $time }.
    .not-again = No podemos ofrecerle de nuevo { $occasion }.
called-off = Se ha cancelado { $occasion }.
    .withdrawn = { $occasion } ya no está a la venta.
    .unnamed = Una función
    .badge = Cancelada
    .subscription = Forma parte de su abono { $title }, que solo se puede quitar entero.
    .remove = Quitar de la cesta
    .removed = Se ha quitado de su cesta: { $contents }.
    .first = No se ha realizado ningún pedido. Quite lo que se ha cancelado y continúe.
    .dropped = Ya no figura en su pedido y no pagará nada por ella.
working = Un momento…
    .slow = Está tardando más de lo habitual. Seguimos intentándolo.
earlier-order =
    .paid = Su pedido { $reference } está pagado.
    .pending = Su pedido { $reference } está pendiente de pago.
    .part_paid = Su pedido { $reference } está pagado en parte.
    .balance_due = Su pedido { $reference } está confirmado, con un importe pendiente.
    .refunded = Su pedido { $reference } se ha reembolsado.
    .unsettled = Aún no sabemos si su pedido { $reference } se ha pagado.
to-earlier-order =
    .paid = Ver sus entradas
    .pending = Pagarlo o cancelarlo
    .part_paid = Pagar el resto
    .balance_due = Ver sus entradas y pagar
    .refunded = Ver el reembolso
    .unsettled = Ver su estado

## What came of reserving

got-all = Le hemos reservado: { $places }.
got-some = Ha conseguido: { $places }.
lost-seats = Otra persona se le ha adelantado con: { $seats }.
no-alternatives = No hay nada parecido libre cerca.
seat-in-the-way = Esta butaca ({ $seats }) no está libre para { $occasion }, así que no puede tenerla en todas las fechas.
    .missing = Esta butaca ({ $seats }) no existe en { $occasion }, así que no puede tenerla en todas las fechas.
take-alternatives = Elegir en su lugar: { $seats }
no-best-seats =
    { $count ->
        [one] No queda ninguna butaca de ese tipo.
       *[other] No hemos encontrado { $count } butacas juntas de ese tipo.
    } Pruebe con otra cantidad u otro precio, o elija en el plano.
places-in-area =
    { $count ->
        [one] 1 localidad
       *[other] { $count } localidades
    } en { $area }
area-short =
    { $count ->
        [0] No quedan localidades en { $area }.
       *[other] Ha pedido { $wanted } localidades en { $area }, pero no quedaban más.
    }
cart-limit =
    { $count ->
        [one] Solo puede comprar 1 entrada por pedido.
       *[other] Puede comprar hasta { $count } entradas por pedido.
    }
check-basket = La conexión se ha interrumpido un momento. Sus entradas son las que aparecen aquí.
paid-meanwhile = Su pedido ya estaba pagado, así que se queda como estaba. Puede modificarlo en taquilla.
time-ran-out = Se ha agotado el tiempo y sus localidades vuelven a estar a la venta.
try-again-for = Volver a reservar: { $places }
total-changed = El total es ahora de { $now }. Antes era de { $before }.
prices-changed = Los precios han cambiado desde que abrió esta página. Revise el total.
date-changed = La función se ha trasladado al { $time }.
date-changed-of = La función de { $title } se ha trasladado al { $time }.

## Promo codes, the donation and the buyer's details

promo = Código promocional
    .prompt = ¿Tiene un código promocional?
    .apply = Aplicar
    .name = Código { $code }
    .remove = Quitar el código
    .applied = Se ha aplicado el código.
    .removed = Se ha quitado el código.
    .partly =
        { $count ->
            [one] Le queda un uso, que se aplica a la entrada más cara.
           *[other] Le quedan { $count } usos, que se aplican a las entradas más caras.
        }
    .shrunk = Al código { $code } no le quedan usos suficientes para todas sus entradas.
    .lost = El código { $code } ya no es válido, así que lo hemos quitado.
promo-refusal =
    .unknown = Ese código no existe para esta función.
    .used_up = Este código se ha agotado.
    .not_started = Este código aún no es válido.
    .ended = Este código ha caducado.
    .too_many = Se han probado demasiados códigos. Espere un minuto y vuelva a intentarlo.
promo-reach =
    .unknown = Ese código no existe para nada de lo que hay en su cesta.
    .only = Solo rebaja el precio de { $occasions }.
    .nothing = No rebaja ningún precio de su cesta.
    .subscriptions = Los códigos promocionales no se aplican a los abonos.
donation = Donativo
    .prompt = Donativo en { $currency } (opcional)
    .add = Añadir donativo
    .change = Cambiar donativo
    .remove = Quitar donativo
    .added = Gracias por su donativo de { $amount }.
    .removed = Su total no incluye ningún donativo.
    .unreadable = Escriba un importe, por ejemplo { $example }, o deje el campo vacío.
    .too-large = No podemos aceptar aquí un importe tan alto. Consulte en taquilla.
    .confirm = Su donativo es de { $amount } y sus entradas cuestan { $tickets }. ¿Seguro que desea donar { $amount }?
    .not-meant = No se ha realizado ningún pedido. Cambie o quite el donativo y continúe.
your-details = Sus datos
buyer-name = Nombre y apellidos
    .missing = Escriba su nombre para que la taquilla pueda localizar su pedido.
    .refused = Escriba su nombre sin caracteres especiales.
buyer-email = Correo electrónico
    .incomplete = A esta dirección le falta una terminación como .com, así que sus entradas no llegarían.
    .refused = Escriba una dirección de correo, por ejemplo ada@example.org.
buyer-phone = Teléfono (opcional)
    .refused = Escriba un número de teléfono en cifras o deje el campo vacío.
accept-terms = Acepto las condiciones de venta
    .missing = Para comprar, acepte las condiciones de venta.
    .changed = Las condiciones han cambiado desde que abrió esta página. Léalas y acéptelas antes de continuar.
    .read = Leer las condiciones
    .privacy = Cómo usamos sus datos
new-tab = (se abre en una pestaña nueva)
ask-for-news = Deseo recibir novedades de la programación
    .named = Deseo recibir novedades de { $venue }
    .hint = Por correo electrónico. Puede darse de baja en cualquier momento en la página de su pedido.
continue-to-payment = Continuar con el pago
get-free-tickets = Obtener las entradas

## An order

order-reference = Pedido { $reference }
order-unknown = Este navegador no reconoce su pedido
    .text = Si ha pagado, su pedido está registrado. Use el navegador con el que hizo la compra. La taquilla también puede localizarlo por su nombre.
    .text-with-mail = Si ha pagado, su pedido está registrado. Abra el enlace que recibió por correo o use el navegador con el que hizo la compra. La taquilla también puede localizarlo por su nombre.
    .text-without-storage = Si ha pagado, su pedido está registrado. Vuelva a la pestaña en la que hizo la compra: sus entradas aparecen allí.
link-dead = Este enlace no abre ningún pedido
    .text = Puede que esté incompleto o que lo haya sustituido otro más reciente. Busque nuestro último correo o consulte en taquilla.
order-checking = Buscando cambios… Esta es una copia guardada de su pedido y puede no estar al día.
order-offline = No se puede conectar con la taquilla. Este es su pedido tal como estaba el { $time }.
order-pending = Revise y pague
    .text = Le guardamos sus localidades hasta que venza el plazo.
    .until = Le guardamos sus localidades hasta el { $time }. Puede volver a esta página y pagar hasta entonces.
order-part-paid = Pague el resto
    .text = Hemos recibido { $paid }. El importe restante, { $due }, debe pagarse antes del { $time }. Hasta entonces le guardamos sus localidades.
    .ask = Para modificar o cancelar este pedido, diríjase a la taquilla e indique el localizador { $reference }.
order-awaited = Esperando su pago
    .text = Si ha pagado, sus entradas aparecerán aquí en un momento. Si no, puede volver a la página de pago mientras sus localidades sigan reservadas.
    .text-late = El plazo de pago ha vencido. Si ha pagado, recibirá aquí sus entradas o, si las localidades ya no están disponibles, le devolveremos el importe íntegro.
order-paid = Compra confirmada
    .text = Muestre estas entradas en la puerta, en el teléfono o impresas.
    .balance = Son válidas, y queda pendiente un importe de { $amount }.
    .in-full = No queda nada por pagar.
    .mail = Enviamos una copia a { $email }.
order-expired = Este pedido ha caducado
    .text = No se pagó a tiempo y sus localidades volvieron a ponerse a la venta.
    .text-part-paid = No se terminó de pagar a tiempo y sus localidades volvieron a ponerse a la venta.
order-cancelled = Este pedido se ha cancelado
    .text = Sus localidades ya no están reservadas.
order-changed = Ha modificado este pedido
    .text = Sus localidades han pasado a una nueva cesta y aquí no hay nada que pagar.
    .onward = Ir a sus entradas
order-refunded = Este pedido se ha reembolsado
    .text = Sus entradas ya no son válidas.
order-called-off = Esta función se ha cancelado
    .several = Estas funciones se han cancelado
    .text = Lo sentimos mucho.
date-lost =
    Lo sentimos: se { $count ->
        [one] ha
       *[other] han
    } cancelado { $shows }.
    .name = { $title } ({ $time })
    .total = Su total baja a { $total }.
    .rest-kept = Seguimos guardándole las demás localidades.
    .rest-valid = Sus demás entradas siguen siendo válidas.
    .row = Cancelada, no se cobra
    .refund = Su reembolso por ello es de { $amount }, como se indica más abajo.
date-span = { $count } fechas, del { $first } al { $last }
    .one-day =
        { $count ->
            [one] 1 función
           *[other] { $count } funciones
        } el { $first }
    .left =
        { $count ->
            [one] Queda { $count } de { $all } fechas
           *[other] Quedan { $count } de { $all } fechas
        }
subscription = Abono
    .share = { $price } como parte de { $title }
    .void =
        { $count ->
            [one] 1 fecha ya no es válida
           *[other] { $count } fechas ya no son válidas
        }
renewal = Renueve su abono
    .text = Le guardamos sus localidades hasta el { $time }. Pague antes para renovar; si no, saldrán a la venta.
    .decline = No quiero renovar
    .confirm = ¿Renunciar a sus localidades en todas estas fechas? Podrán venderse a otra persona.
    .paid = Su abono está renovado
    .declined = Su abono no se ha renovado
    .declined-text = Esta oferta se rechazó o se retiró, así que ya no le guardamos sus localidades. Si fue un error, consulte en taquilla.
    .lapsed = El plazo para renovar ha vencido
    .lapsed-text = Ya no le guardamos sus localidades. En taquilla pueden decirle si siguen libres.
    .lost = Lamentamos no poder ofrecerle de nuevo { $seats }. En taquilla le ayudarán a elegir otras localidades.
charge-none = No se le ha cobrado nada.
charge-unknown = Estamos comprobando con Stripe si ya había pagado. En ese caso, le devolveremos el importe íntegro.
charge-returned = Su reembolso aparecerá más abajo en cuanto se tramite.
owed = Tenemos que devolverle { $amount }. Diríjase a la taquilla.
    .disputed = Se ha detenido un reembolso de { $amount } porque hay una reclamación sobre el pago. Su banco puede informarle de su estado.
choose-again = Volver a elegir
change-order = Cambiar entradas, código o datos

keep-order = Si recarga esta página o sale de ella, ya no encontrará aquí su pedido.
    .open = Abrir el pedido en otra pestaña
payment = Pago
pay = Pagar { $amount }
    .with-stripe = Pagar { $amount } con Stripe
    .resume = Volver a la página de pago
    .in-new-tab = Abrir la página de pago
    .keep-tab = La página de pago se abre en una pestaña nueva. No cierre esta pestaña: sus entradas aparecerán aquí.
    .test = Es un pago de prueba: no hace falta tarjeta y no se cobra nada.
    .declined-test = Probar una tarjeta rechazada
    .in-person = Pague en taquilla antes de que venza el plazo e indique el localizador { $reference }.
    .balance = Tras un cambio en sus entradas queda una diferencia por pagar. También puede abonarla en taquilla con el localizador { $reference }.
    .balance-awaited = Si ha pagado la diferencia, esta página lo indicará en un momento. Si no, aún puede pagarla.
    .changed = El importe que debe pagar es ahora de { $now }. Antes era de { $before }.
    .unsure = No hemos podido confirmar su pago. Puede volver a intentarlo sin riesgo: no se le cobrará dos veces.
    .impossible = Este pedido no se puede pagar con tarjeta y no se le ha cobrado nada. Consulte en taquilla.
cancel-order = Cancelar este pedido
    .confirm = ¿Cancelar este pedido y liberar sus localidades?
    .confirm-maybe-paid = Si ya ha pagado, espere: sus entradas están en camino. Si cancela, renuncia a las localidades y se le devuelve lo que haya pagado. ¿Cancelar este pedido?
    .part-paid = Este pedido ya está pagado en parte, por lo que no se ha cancelado.

includes-tax = Impuestos incluidos
amount-paid = Pagado
ticket-void = ya no es válida
balance-due = Pendiente de pago
refund =
    .made = Reembolsado
    .on-its-way = Reembolso en curso
    .to-collect = Reembolso para recoger en taquilla
    .to-transfer = Reembolso pendiente de transferencia
    .issued = emitido el { $time }
method =
    .cash = Efectivo
    .terminal = Tarjeta en taquilla
    .transfer = Transferencia bancaria
    .stripe = Por internet, con Stripe
    .test = Pago de prueba
kept =
    .fees = Gastos de gestión no reembolsados
    .donation = Donativo no reembolsado
in-the-name-of = A nombre de { $buyer }
tickets = Entradas
    .print = Imprimir las entradas
    .link = Su enlace a esta página
    .link-hint = No lo comparta: cualquiera que lo tenga puede usar estas entradas.
    .count =
        { $count ->
            [one] 1 entrada
           *[other] { $count } entradas
        }
    .past = Fechas pasadas ({ $count })
qr-code = Código QR de { $place }
    .load = Cargar el código QR
add-to-calendar = Añadir al calendario
printed =
    .terms = Condiciones de venta: { $url }
    .privacy = Privacidad: { $url }
order-language = Los correos sobre este pedido se envían en { $language }.
    .change = Recibirlos en { $language }
consent = Novedades por correo
    .given = Pidió recibir nuestras novedades el { $date }. Se envían a { $email }.
    .not-given = No ha solicitado nuestras novedades con este pedido. Si las recibe por otro pedido, puede darse de baja aquí.
    .give = Recibir novedades
    .withdraw = Darme de baja
    .thanks = Gracias. Le enviaremos nuestras novedades.
    .withdrawn = No le enviaremos más novedades. Seguirá recibiendo los correos sobre sus pedidos.
    .new-address = La dirección de correo de este pedido ha cambiado, así que no hemos hecho nada. Compruébela y vuelva a elegir.

## Invoices and credit notes

invoices = Facturas
invoice-name =
    .invoice = Factura n.º { $number }
    .credit_note = Factura rectificativa n.º { $number }
invoice =
    .print = Imprimir o guardar como PDF
    .as-issued = Esta es la factura tal como se emitió. No recoge pagos posteriores.
    .tax-number = N.º de identificación fiscal: { $number }
    .date = Fecha
    .order = Pedido
    .due-date = Vencimiento
    .corrects =
        Rectifica { $count ->
            [one] la factura
           *[other] las facturas
        } n.º { $numbers }.
    .description = Concepto
    .quantity = Cantidad
    .each = Precio
    .amount = Importe
    .new-price = Cambio de precio
    .rate = Tipo
    .all-rates = Suma
    .net = Base
    .tax = Impuesto
    .gross = Total
    .package = Abono: { $title }
    .rounding = El impuesto se redondea en cada artículo.
invoice-line =
    .ticket = Entrada
    .fee = Gastos de gestión
    .donation = Donativo
    .adjustment = Ajuste
how-to-pay = Forma de pago
    .request =
        Le rogamos que pague { $amount } a más tardar el { $date }, indicando { $count ->
            [one] el número
           *[other] los números
        } de factura { $numbers }.
invoice-locked = Este navegador no puede abrir esa factura
    .text = Abra su pedido con el enlace más reciente y elija allí la factura. Si trabaja en taquilla, inicie sesión primero.
invoice-unknown = No encontramos esa factura
    .text = Puede que el enlace esté incompleto. En la página del pedido figuran todas sus facturas.

## The waiting room

room = Sala de espera
    .badge = Sala de espera abierta
    .invite = Entrar ahora
    .enter = Entrar en la sala de espera
    .entering = Entrando…
    .again = Volver a la cola
    .back = Volver a la sala de espera
    .see = Ver la función
    .off = Ya no hay cola
    .opens-in = La venta empieza en
    .days =
        { $count ->
            [one] 1 día, { $time }
           *[other] { $count } días, { $time }
        }
    .fair = Todas las personas que entren antes del inicio tienen las mismas posibilidades: el orden se sortea al empezar la venta. Recargar la página no ayuda. Quien llegue más tarde va detrás.
    .why = Se da paso poco a poco. Entre para ocupar su puesto al final de la cola.
    .stay = Deje esta página abierta y le avisará cuando sea su turno. Su puesto se guarda en este navegador, y recargar la página no lo cambia.
    .behind =
        { $count ->
            [one] Hay 1 persona esperando.
           *[other] Hay { $count } personas esperando.
        }
    .place = Se le asignó el puesto { $position }. Personas que ya han pasado: { $count }.
    .next = El próximo turno es el suyo
    .ahead = Personas por delante
    .paused = La taquilla ha pausado la cola, así que no podemos calcular la espera. Todos conservan su puesto.
    .few-left =
        { $count ->
            [one] Hay más personas por delante que entradas: queda 1. Puede que no la consiga.
           *[other] Hay más personas por delante que entradas: quedan { $count }. Puede que no consiga ninguna.
        }
    .all-held = Todas las entradas que quedan están en las cestas de otras personas. Puede que se libere alguna, o ninguna.
    .turn = Reserve sus entradas antes de esta hora: { $time }. Después tendrá más tiempo para pagar.
    .turn-with-basket = Reserve sus entradas antes de esta hora: { $time }. Se añadirán a su cesta, así que haga el pedido antes de que esta caduque: { $deadline }.
    .kept = Las plazas de su cesta siguen siendo suyas, y puede pagarlas sin hacer cola. La cola es solo para conseguir más.
    .other-dates = Las butacas aparecerán cuando también sea su turno para las demás fechas.
    .over = Puede volver a la cola, detrás de quienes esperan ahora.
    .bought = Cada turno vale para un pedido. Para más entradas, vuelva a la cola.
    .sold-out = Se han vendido todas las entradas. Si se libera alguna, esta página lo indicará.
    .too-many = Hay demasiadas personas de esta dirección de red en la sala de espera. Con otra conexión, como los datos móviles, podría entrar.
    .offline = Ahora mismo no hay conexión con la taquilla. Nadie pierde su puesto, y seguimos intentándolo.
room-phase =
    .early = La sala de espera está abierta
    .open = Hay una sala de espera
    .entered = Ya participa en el sorteo
    .drawing = Buscando su puesto…
    .waiting = Está en la cola
    .turn = Es su turno
    .shopping = Ya ha pasado la sala de espera
    .over = Su turno ha terminado
    .bought = Ya ha usado su turno
    .sold_out = Agotado
room-wait =
    .short = Su turno debería llegar en menos de un minuto.
    .minutes =
        { $count ->
            [one] Su turno debería llegar en un minuto, aproximadamente.
           *[other] Su turno debería llegar en unos { $count } minutos.
        }
    .hours = Su turno debería llegar en unas { $count } horas.
room-refusal =
    .no-pass = Esta función tiene sala de espera. Entre desde la página de la función.
    .not-yet = Todavía no es su turno.
    .over = Su turno ha terminado. Puede volver a la cola en la página de la función.
    .lapsed = Para reservar { $occasion }, tiene que volver a la cola.
room-check = Comprobar mi puesto
    .working = Su navegador está repitiendo el sorteo…
    .right = Su puesto es correcto. La semilla coincide con el hash que recibió al entrar, y su navegador también obtiene el puesto { $position }.
    .wrong-seed = La comprobación ha fallado: la semilla no coincide con el hash que recibió al entrar. Guarde los datos de abajo y avise a la taquilla.
    .wrong-place = La comprobación ha fallado: el sorteo le da el puesto { $found }, pero recibió el puesto { $position }. Guarde los datos de abajo y avise a la taquilla.
    .unable = Este navegador no puede hacer aquí la comprobación, porque requiere una página segura (https). Puede hacerla usted con los datos de abajo.
    .proves = Una comprobación correcta demuestra que el orden lo fijó una semilla elegida antes de que usted entrara, y que su puesto es el que da el sorteo.
    .late = Usted entró después del sorteo, así que su puesto es su número de llegada.
    .limits = La comprobación no impide que una persona entre desde muchas direcciones, y quien gestiona esta taquilla conocía la semilla de antemano.
    .seed = Semilla
    .hash = Hash que recibió al entrar
    .number = Su número de llegada
    .drawn = Participantes en el sorteo
    .method = Para repetirlo: el hash es el SHA-256 de la semilla. Los participantes se ordenan por el SHA-256 de «semilla:participantes:número», de menor a mayor.

## The waiting list, and a show's limits

list = Lista de espera
list-join =
    .prompt = ¿No encuentra lo que busca? Apúntese a la lista de espera
    .instead = Esperar a que queden plazas libres
    .text = Si quedan plazas libres y es su turno, se las guardamos un tiempo y le escribimos. No tiene obligación de comprarlas.
    .quantity = Plazas juntas
    .any-seat = Cualquier asiento
    .wheelchairs = De ellas, para silla de ruedas
    .any-date = Me sirve cualquier fecha de este espectáculo
    .email = Su correo electrónico
    .incomplete = A esta dirección le falta una terminación como .es, así que nuestro correo no llegaría.
    .send = Apuntarme a la lista de espera
    .sent = Revise el correo de { $email }. No estará en la lista hasta que abra nuestro enlace y confirme.
    .limit = Enviamos como máximo tres correos así al día a cada dirección. Si no llega ninguno, mire en el correo no deseado.
    .closed = Esta función ya no tiene lista de espera. Pregunte en taquilla.
    .too-many = Se han hecho demasiadas solicitudes desde esta dirección de red, que solo puede esperar un número limitado de plazas. Pida menos, use otra conexión como los datos móviles o pregunte en taquilla.
list-confirm = Confirme su solicitud
    .text = No estará en la lista hasta que confirme. Si no lo ha pedido usted, no tiene que hacer nada.
    .button = Confirmar
    .limit = Con las entradas que ya tiene su dirección de correo, esta solicitud superaría ese límite, así que no está en la lista.
list-entry = Está en la lista
    .any-date = Cualquier fecha
    .party =
        { $count ->
            [one] 1 plaza
           *[other] { $count } plazas juntas
        }
    .wheelchairs =
        { $count ->
            [one] 1 plaza para silla de ruedas
           *[other] { $count } plazas para silla de ruedas
        }
    .ahead =
        { $count ->
            [0] No hay nadie delante de usted.
            [one] Hay 1 solicitud delante de la suya.
           *[other] Hay { $count } solicitudes delante de la suya.
        }
    .text = Las plazas que quedan libres son para la primera solicitud a la que se ajusten. Le escribiremos, así que puede cerrar esta página.
    .leave = Salir de la lista
    .leave-confirm = ¿Salir de la lista de espera y perder su puesto?
    .closed = No podemos ofrecer plazas
list-offer = Tenemos plazas para usted
    .text = Se las guardamos hasta el { $time }. Después serán para otra persona.
    .buy = Comprar estas entradas
    .decline = No, gracias
    .decline-confirm = ¿Renunciar a esta oferta? Sus plazas serán para otra persona y usted saldrá de la lista de espera.
    .remove = ¿Renunciar a { $place }? No podrá volver a añadir esa plaza a esta oferta.
    .apart = Esta oferta es un pedido aparte. Lo que hay en su cesta sigue ahí y se paga por separado.
list-taken = Ha aceptado esta oferta
    .text = Si ha pagado, nuestro correo tiene el enlace a sus entradas. Si no, continúe en el navegador con el que hizo el pedido.
list-lapsed = Esta oferta ha terminado
    .text = Caducó o se renunció a ella, así que ya no guardamos sus plazas y usted ya no está en la lista.
    .again = Ver la función o apuntarse de nuevo
list-left = Ha salido de la lista
    .text = Hemos borrado su solicitud.
list-gone = Este enlace no es de ninguna lista de espera
    .text = Puede que esté incompleto. O bien la solicitud se retiró o no se confirmó en dos días. Puede apuntarse de nuevo en la página de la función.
list-first = Esas plazas acababan de quedar libres y han ido primero a la lista de espera. Vuelva a intentarlo.
single-seat =
    Su selección no está reservada, porque dejaría { $count ->
        [one] un asiento suelto: { $seats }. Añádalo
       *[other] { $count } asientos sueltos: { $seats }. Añádalos
    } o elija otros.
    .between = Ese asiento está entre dos de los suyos y quedaría suelto. Quite mejor uno de los extremos.
    .at-limit =
        Su selección no está reservada, porque dejaría { $count ->
            [one] un asiento suelto
           *[other] { $count } asientos sueltos
        }: { $seats }. Si añadiera más superaría el límite de entradas, así que elija otros asientos.
buyer-limit =
    { $count ->
        [one] Cada persona puede tener 1 entrada, contando todos sus pedidos.
       *[other] Cada persona puede tener hasta { $count } entradas, contando todos sus pedidos.
    }
    .named =
        { $count ->
            [one] Cada persona puede tener 1 entrada para { $occasion }, contando todos sus pedidos.
           *[other] Cada persona puede tener hasta { $count } entradas para { $occasion }, contando todos sus pedidos.
        }
    .passed = Junto con los pedidos anteriores que tenga su dirección de correo, este superaría ese límite, así que no se ha pedido nada. Sus plazas siguen reservadas. Si el límite aún le permite algunas, quite las demás. Si no, pregunte en taquilla.
unpaid-limit = Se han hecho demasiadas solicitudes o reservas desde su red. Quienes comparten una red pueden tener sin pagar { $count } de las plazas de esta función. Pague las que tenga reservadas o vuelva a intentarlo en unos minutos.

## Lost tickets

lost = ¿Ha perdido sus entradas?
    .text = Escriba la dirección de correo con la que hizo la compra. Le enviaremos los enlaces a sus pedidos para próximas funciones.
    .send = Enviarme las entradas
    .sent = Si { $email } tiene pedidos para próximas funciones, ya está en camino un correo con sus enlaces.
    .limit = Enviamos como máximo tres de estos correos al día a una misma dirección. Si no llega ninguno, mire en la carpeta de correo no deseado, pruebe con otra dirección o consulte en taquilla.
    .no-mail = No podemos enviarlas por correo. Consulte en taquilla, donde pueden localizar su pedido por su nombre.
    .offer = Recibir mis entradas por correo

## Mail

mail-hello = Hola:
    .named = Hola, { $name }:
mail-link = Ver e imprimir el pedido { $reference }
    .pay = Ver y pagar el pedido { $reference }
mail-order = Pedido { $reference }
mail-code = Código: { $code }
mail-lead-in = { $label }:
mail-qr-code = Código QR
mail-wheelchair-place = { $place } (plaza para silla de ruedas)
mail-more-tickets =
    Hay { $count ->
        [one] una entrada
       *[other] { $count } entradas
    } más en la página del pedido.
mail-consent = Ha pedido recibir nuestras novedades. Puede retirar su consentimiento en cualquier momento en la página del pedido.
mail-website = Sitio web
mail-terms = Condiciones de venta
mail-privacy = Privacidad

# An occasion follows “para” or “la función de” in the sentences below.
mail-occasion = «{ $title }» del { $start }
    .at = «{ $title }» ({ $venue }) del { $start }
    .and = { $first } y para { $second }
    .more = { $count } fechas más

mail-tickets =
    { $count ->
        [one] Aquí tiene su entrada para { $occasions }. Muéstrela en la puerta, en el teléfono o impresa.
       *[other] Aquí tiene sus entradas para { $occasions }. Muéstrelas en la puerta, en el teléfono o impresas.
    }
    .subject = Sus entradas para { $title }
    .reissued = Las entradas de este pedido se han vuelto a emitir. Use solo las más recientes.
mail-repriced = El precio de una entrada ha cambiado.
    .subject = Sus entradas para { $title } tienen un nuevo precio
mail-reminder =
    Será un placer contar con su presencia. Aquí tiene { $count ->
        [one] su entrada
       *[other] sus { $count } entradas
    } para { $occasion }.
    .subject = Recordatorio: { $title }, el { $start }
mail-links =
    Nos ha pedido sus entradas. Aquí tiene { $count ->
        [one] su pedido
       *[other] sus { $count } pedidos
    } para próximas funciones.
    .subject = Sus entradas
    .unasked = Si no lo ha solicitado usted, no tiene que hacer nada: estos enlaces solo se han enviado a su dirección.
mail-list =
    Está en la lista de espera para { $count ->
        [one] una localidad
       *[other] { $count } localidades juntas
    }: { $occasion }. Si llega su turno, se las guardaremos y volveremos a escribirle.
    .subject = Está en la lista de espera: { $title }
    .any-date = { $title }, en cualquier fecha
    .link = Ver su inscripción
    .leave = En esa página puede dejar la lista cuando quiera.
mail-list-cancelled = Lo sentimos: se ha cancelado la función que esperaba. Se trata de { $occasion }.
    .subject = Función cancelada: { $title }
    .over = No ha pagado nada y no tiene que hacer nada.
    .other-dates = Conserva su puesto en la lista de espera para las demás fechas.
mail-list-confirm =
    Confirme que desea esperar { $count ->
        [one] una localidad
       *[other] { $count } localidades juntas
    }: { $occasion }.
    .subject = Confirme su puesto en la lista de espera: { $title }
    .link = Ir a la lista de espera
    .unasked = Si no lo ha pedido usted, no tiene que hacer nada: borramos la solicitud a los dos días.
mail-list-offer =
    Buenas noticias: le guardamos { $count ->
        [one] una localidad
       *[other] { $count } localidades
    }: { $occasion }.
    .subject = { $count ->
        [one] Ha quedado libre una localidad
       *[other] Han quedado localidades libres
    }: { $title }
    .deadline = La oferta termina el { $deadline }.
    .link = { $count ->
        [one] Ver su localidad
       *[other] Ver sus localidades
    }
    .otherwise = Si ya no desea venir, indíquelo en esa página y la oferta pasará a la siguiente persona.
mail-renewal =
    Le guardamos { $count ->
        [one] su localidad
       *[other] sus localidades
    } para «{ $title }»: { $seats }. Estas son las fechas:
    .subject = Renueve su abono: { $title }
    .lost = Lamentamos no poder ofrecerle de nuevo { $seats }. En taquilla le ayudarán a elegir otras localidades.
    .otherwise = Si no desea renovar, no tiene que hacer nada: las localidades saldrán entonces a la venta.
mail-invoice = Hemos emitido la factura n.º { $number }, de { $total }, para { $occasions }. Puede verla e imprimirla en la página del pedido.
    .subject = Factura n.º { $number } de { $title }
    .how = También puede pagar así, indicando el número de factura { $number }:
mail-message-reason = Le escribimos porque tiene entradas para { $occasion }.
mail-payment = Hemos recibido { $amount } de su pedido para { $occasions }.
    .subject = Su pago para { $title }
    .done = No queda nada por pagar.
mail-lapsed =
    .expired = Su pedido para { $occasions } no se terminó de pagar a tiempo. Sus localidades ya no están reservadas.
    .cancelled = Su pedido para { $occasions } se ha cancelado. Sus localidades ya no están reservadas.
mail-unhonoured =
    .subject = Le devolvemos su pago para { $title }
    .too-much = Su pago para { $occasions } superaba el importe que quedaba pendiente cuando lo recibimos.
    .too-late = Su pago para { $occasions } llegó cuando ya no podíamos guardarle las localidades.
mail-refund = Le devolvemos { $amount } de su pedido para { $occasions }.
    .subject = Reembolso de su pedido para { $title }
mail-waiver = Hemos rebajado el importe pendiente de su pedido para { $occasions }.
    .subject = Rebaja en su pedido para { $title }
mail-voided = Hemos anulado entradas de su pedido para { $occasions }.
    .subject = Entradas anuladas para { $title }
mail-address = Se ha cambiado la dirección de correo del pedido { $reference }, para { $occasions }. Los mensajes sobre él ya no llegarán aquí.
    .subject = Se ha cambiado su dirección de correo para { $title }
    .advice = Si el pedido es suyo y no ha solicitado el cambio, póngase en contacto con la taquilla: puede que otra persona tenga su enlace. La taquilla puede sustituir las entradas.
mail-moved = Sus localidades son ahora para { $occasion }. La función estaba prevista para el { $before }.
    .subject = Cambio de fecha u hora: { $title }
    .valid = Sus entradas siguen siendo válidas y no hace falta volver a imprimirlas.
    .unpaid = El pedido { $reference } aún no está pagado. Le guardamos las localidades hasta el { $deadline }.
    .part-paid = El pedido { $reference } aún no está pagado por completo. Le guardamos las localidades hasta el { $deadline }.
    .advice = Si no puede asistir, póngase en contacto con la taquilla.
mail-cancelled = Lamentamos comunicarle que se ha cancelado la función de { $occasion }.
    .subject = Función cancelada: { $title }
    .no-refund = No hay ningún importe que devolver.
mail-unaffected = Esto no afecta a sus entradas para { $occasions }.
mail-still-valid =
    { $count ->
        [0] El pedido no tiene entradas válidas.
        [one] Una entrada sigue siendo válida.
       *[other] { $count } entradas siguen siendo válidas.
    }

mail-price = { $total } ({ $amount } + { $fee } de gastos de gestión)
mail-total = Total: { $total }.
    .including = Total: { $total }, que incluye { $parts }.
    .fees = { $amount } de gastos de gestión
    .donation = { $amount } de donativo
    .tax = { $amount } de impuestos
mail-due = Queda pendiente un importe de { $amount }. Mientras tanto, sus entradas son válidas.
    .by = Queda pendiente un importe de { $amount }, que debe pagarse antes del { $deadline }. Hasta entonces le guardamos las localidades.
    .online = Pague con el enlace de abajo, o en taquilla con el localizador { $reference }.
    .in-person = Pague en taquilla con el localizador { $reference }.
mail-way =
    .as-paid = El reembolso de { $amount } se hará por el mismo medio con el que pagó.
    .to-collect = Puede recoger su reembolso de { $amount } en taquilla.
    .handed-over = Le hemos devuelto { $amount } en taquilla.
    .to-transfer = Le devolveremos { $amount } por transferencia. Asegúrese de que la taquilla tiene sus datos bancarios.
    .transferred = Le hemos devuelto { $amount } por transferencia.
    .failed = No se ha podido realizar un reembolso de { $amount }. Póngase en contacto con la taquilla.
mail-kept =
    .fees = Los gastos de gestión, de { $amount }, no se reembolsan.
    .donation = Conservamos su donativo de { $amount }. Muchas gracias.
