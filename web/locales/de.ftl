### German, with "Sie". Model-translated from en.ftl, and not reviewed by a native speaker.

language = Deutsch
    .formats = de-DE
    .money =
        { $amount }{ "\u00A0" }{ $currency ->
            [EUR] €
            [GBP] £
           *[other] { $currency }
        }

## Every page

box-office = Theaterkasse
whats-on = Spielplan
see-whats-on = Zum Spielplan
site-links = Navigation
link-races = Wettläufe
link-api = API
page-failed = Die Seite konnte nicht geladen werden
try-again = Erneut versuchen
forget-orders = Bestellungen von diesem Gerät entfernen
    .prompt = Nutzen auch andere dieses Gerät?
    .confirm = Ihre Bestellungen bleiben bestehen, lassen sich dann aber nur noch über ihren Link öffnen. Von diesem Gerät entfernen?
wheelchair-place = Rollstuhlplatz
total = Gesamt
price-split = { $price } + { $fee } Gebühr
price-with-split = { $price } ({ $split })
includes-fees = Enthaltene Buchungsgebühren
discount = { $amount } Rabatt
time-left = Noch { $time }
time-until = Bis { $time } Uhr
last-minute = Ihnen bleibt weniger als eine Minute.

refusal =
    .unsure = Wir haben keine Antwort erhalten und wissen nicht, ob es geklappt hat. Sie können es bedenkenlos noch einmal versuchen.
    .unreachable = Die Theaterkasse ist nicht erreichbar. Bitte prüfen Sie Ihre Verbindung und versuchen Sie es noch einmal.
    .busy = Der Andrang ist gerade sehr groß. Bitte versuchen Sie es gleich noch einmal.
    .refused = Das war leider nicht möglich. Bitte laden Sie die Seite neu oder wenden Sie sich an die Theaterkasse.
    .broken = Auf dieser Seite ist ein Fehler aufgetreten. Bitte laden Sie sie neu und versuchen Sie es noch einmal.
    .cart_checked_out = Diese Karten wurden in einem anderen Tab bestellt.
    .cart_expired = Ihre Reservierung ist abgelaufen.
    .forbidden = Diese Karte gibt es nur an der Theaterkasse.
    .not_on_sale = Diese Vorstellung ist zurzeit nicht im Verkauf.
    .order_already_paid = Diese Bestellung ist bereits bezahlt.
    .order_cancelled = Diese Bestellung wurde geändert oder storniert.
    .order_expired = Die Zahlungsfrist ist abgelaufen.
    .payment_declined = Die Zahlung wurde abgelehnt, es wurde nichts abgebucht. Sie können es noch einmal versuchen.
    .payment_in_progress = Für diese Bestellung läuft bereits eine Zahlung. Bitte versuchen Sie es gleich noch einmal.
    .precondition_failed = Ihre Karten wurden in einem anderen Tab geändert. Bitte prüfen Sie sie, bevor Sie fortfahren.
    .provider_unavailable = Unser Zahlungsdienstleister Stripe antwortet nicht. Es wurde nichts abgebucht, und Ihre Plätze bleiben bis zum Ablauf der Frist reserviert. Bitte versuchen Sie es gleich noch einmal.
    .rate_limited = Aus Ihrem Netzwerk kamen zu viele Anfragen oder Reservierungen. Bitte versuchen Sie es in einer Minute noch einmal.
    .seats_unavailable = Diese Plätze sind inzwischen vergeben.
    .validation_failed = Dieses Angebot gibt es nicht mehr.
    .wrong_state = Die Theaterkasse hat diese Bestellung für Sie zurückgelegt. Bitte wenden Sie sich für Änderungen dorthin.

seats-in-row =
    { $count ->
        [one] Platz
       *[other] Plätze
    } { $numbers }
row-named = Reihe { $row }

## The foot of every page

link-website = Unsere Website
link-terms = AGB
link-privacy = Datenschutz
link-lost = Karten verloren?

## The programme

nothing-on = Zurzeit sind keine Vorstellungen im Verkauf. Schauen Sie bald wieder vorbei.
book = Karten
price-from = Ab { $amount }
price-free = Eintritt frei
date-state =
    .available = Im Verkauf
    .nearly_full = Restkarten
    .all_held = Alles reserviert
    .sold_out = Ausverkauft
    .not_yet = Noch nicht im Verkauf
    .closed = Verkauf beendet
may-come-back = Es können wieder Plätze frei werden.
all-dates =
    { $count ->
        [one] Zum Termin
       *[other] Alle { $count } Termine
    }
to-production = Infos und Karten
dates-of = Termine für { $title }
filter = Spielplan durchsuchen
    .words = Suche
    .month = Monat
    .any-month = Alle Monate
    .found =
        { $count ->
            [0] Kein Termin gefunden. Versuchen Sie es mit anderen Suchbegriffen oder einem anderen Monat.
            [one] 1 Termin gefunden.
           *[other] { $count } Termine gefunden.
        }
your-orders = Ihre Bestellungen
title-and-time = { $title }, { $time } Uhr
order-status =
    .pending = Zahlung ausstehend
    .part_paid = Angezahlt
    .paid = Bezahlt
    .balance_due = Gebucht, Restbetrag offen
    .expired = Abgelaufen
    .cancelled = Storniert
    .refunded = Erstattet
    .unsettled = Zahlung noch nicht bestätigt
    .called_off = Vorstellung abgesagt

## A production

production-unknown = Produktion nicht gefunden
    .text = Vielleicht ist der Link unvollständig, oder die Produktion steht nicht mehr auf dem Spielplan.
poster-of = Plakat zu { $title }
running-time =
    .minutes = Dauer: { $minutes } Min.
    .hours = Dauer: { $hours } Std.
    .both = Dauer: { $hours } Std. { $minutes } Min.
choose-date = Termin wählen
dates = Termine und Karten
    .months = Zu einem Monat springen
    .none = Zurzeit sind keine Termine im Verkauf.
    .sold-out = Alle Termine sind ausverkauft.

## A show

other-dates = Alle Termine und Infos
about-show = Zu dieser Vorstellung
show-unknown = Vorstellung nicht gefunden
    .text = Vielleicht ist der Link unvollständig, oder der Vorverkauf hat noch nicht begonnen.
show-cancelled = Diese Vorstellung wurde abgesagt.
sales-closed = Der Online-Verkauf ist beendet. Bitte fragen Sie an der Theaterkasse nach.
sales-open-on = Der Vorverkauf beginnt am { $time } Uhr.
package-off-sale =
    .closed = Dieses Abonnement wird zurzeit nicht online verkauft. Bitte fragen Sie an der Theaterkasse nach.
    .cancelled = Dieses Abonnement ist nicht im Verkauf, da { $occasion } abgesagt wurde.
    .ended = Dieses Abonnement ist nicht mehr erhältlich, da der Verkauf für { $occasion } beendet ist.
package-unknown = Wir können dieses Abonnement nicht finden
    .text = Vielleicht ist der Link unvollständig, oder es ist noch nicht im Verkauf.
package = Derselbe Platz an allen Terminen
    .about = Über dieses Abonnement
    .prices = Preise für einen Platz an allen Terminen
    .map = Der Saalplan zeigt die Plätze, die an allen Terminen frei sind.
    .choose = Plätze wählen
    .includes-show = Auch im Abonnement:
    .no-best-seats =
        { $count ->
            [one] Kein solcher Platz ist an allen Terminen frei.
           *[other] Wir haben keine { $count } solchen Plätze nebeneinander gefunden, die an allen Terminen frei sind.
        } Versuchen Sie eine andere Anzahl oder einen anderen Preis, oder wählen Sie im Saalplan.
access-code = Zugangscode
    .prompt = Ich habe einen Zugangscode
    .use = Code verwenden
    .accepted = Ihr Zugangscode gilt. Sie können schon vor dem Verkaufsstart buchen.
    .unknown = Diesen Zugangscode gibt es hier nicht. Vielleicht ist er vertippt oder gilt für eine andere Vorstellung oder ein Abonnement.
    .used-up = Dieser Zugangscode ist aufgebraucht.
    .too-early = Ihr Zugangscode stimmt, gilt aber erst ab { $time } Uhr. Wir merken ihn uns hier.
    .spent = Der Zugangscode, mit dem Ihre Plätze für { $occasion } reserviert wurden, ist aufgebraucht oder wurde zurückgezogen. Daher wurde nichts bestellt.
    .spent-keep = Geben Sie einen anderen Code ein, um diese Plätze zu behalten, oder entfernen Sie sie, um den Rest zu buchen.
    .spent-remove = Entfernen Sie diese Plätze, um den Rest zu buchen. Mit einem anderen Code können Sie sie danach erneut wählen.
    .another = Anderer Zugangscode
    .kept = Der neue Code gilt, und Sie behalten Ihre Plätze. Sie können Ihre Buchung fortsetzen.
    .remove = Diese Plätze entfernen
choose-seats = Wählen Sie Ihre Plätze
choose-tickets = Wählen Sie Ihre Karten
seats-available =
    { $count ->
        [one] 1 Platz frei
       *[other] { $count } Plätze frei
    }
seats-all-on-hold = Zurzeit ist kein Platz frei, reservierte können aber wieder frei werden
seats-sold-out = Die Sitzplätze sind ausverkauft
reconnecting = Verbindung wird wiederhergestellt …
seat-yours = Ihre Auswahl
price-for-staff = (nur an der Theaterkasse)
seats =
    { $count ->
        [one] 1 Platz
       *[other] { $count } Plätze
    }
places =
    { $count ->
        [one] 1 Platz
       *[other] { $count } Plätze
    }
best-seats = Bestplatzbuchung
    .quantity = Anzahl
    .price = Preis
    .any-price = Alle Preise
    .wheelchair = Mit Rollstuhlplatz
    .find = Beste Plätze finden
standing = Freie Platzwahl
    .quantity = Plätze im Bereich { $area }
    .add = Plätze hinzufügen
    .left =
        { $count ->
            [0] nichts mehr frei
           *[other] noch { $count } frei
        }

## The seat map

map = Saalplan
    .legend = Legende
    .categories = Preiskategorie hervorheben
    .select-area = Bereich auswählen
    .zoom-in = Vergrößern
    .zoom-out = Verkleinern
    .fit = Saal
    .fit-hall = Ganzen Saal zeigen
    .keys = Pfeiltasten bewegen, die Eingabetaste wählt aus, N springt zum nächsten freien Platz, Bild auf und Bild ab wechseln den Bereich, + und − zoomen.
    .row-key = Umschalt+Eingabe wählt die ganze Reihe.
map-stage = B Ü H N E
map-cursor = { $seat }. { $details }.
map-state =
    .available = Frei
    .selected = Ausgewählt
    .on-hold = Reserviert
    .taken = Belegt
    .held = Reserviert
    .sold = Verkauft
    .blocked = Gesperrt

## The basket

your-tickets = Ihre Karten
basket-empty = Sie haben noch nichts ausgewählt. Wählen Sie Ihre Plätze, wir halten sie frei, während Sie bezahlen.
reserved = Reserviert
not-reserved = Noch nicht reserviert
just-taken = Soeben vergeben
    .spoken = Soeben vergeben: { $seats }.
remove = Entfernen
    .spoken = { $place } entfernen
    .done = { $place } entfernt.
ticket-type-for = Kartenart für { $place }
seat-picked =
    { $place } ausgewählt. { $count ->
        [one] 1 Platz ist
       *[other] { $count } Plätze sind
    } noch zu reservieren.
reserve-seats =
    { $count ->
        [one] 1 Platz reservieren
       *[other] { $count } Plätze reservieren
    }
total-includes =
    .fees = inkl. { $fees } Gebühren
    .donation = inkl. { $donation } Spende
    .both = inkl. { $fees } Gebühren und { $donation } Spende
check-out = Zur Kasse
ticket-count =
    { $count ->
        [one] 1 Karte
       *[other] { $count } Karten
    }
subscription-count =
    { $count ->
        [one] 1 Abonnement
       *[other] { $count } Abonnements
    }
total-for = { $total } für { $contents }
place-at = { $place } ({ $occasion })
add-show = Weitere Vorstellung hinzufügen
subscriptions = Abonnements
date-count =
    { $count ->
        [one] 1 Termin
       *[other] { $count } Termine
    }
in-subscription = { $place } gehört zu Ihrem Abonnement { $title }. Um den Platz an allen Terminen freizugeben, entfernen Sie ihn aus dem Warenkorb.
basket = Ihr Warenkorb
    .waiting = In Ihrem Warenkorb: { $contents }
    .open = Zum Warenkorb
    .lapsed = Die Reservierung in Ihrem Warenkorb ist abgelaufen.
    .empty = Warenkorb leeren
    .emptied = Ihr Warenkorb ist leer.
    .finish = Buchung abschließen
    .currency = Hier wird in { $currency } verkauft, Ihr Warenkorb ist in { $other }. Beides lässt sich nicht zusammen bezahlen. Bitte schließen Sie zuerst die Buchung ab oder leeren Sie den Warenkorb.
    .full = Ihr Warenkorb ist voll. Bitte schließen Sie die Buchung ab und buchen Sie dann den Rest.
    .limit =
        { $count ->
            [one] Für { $occasion } können Sie nur 1 Karte auf einmal buchen.
           *[other] Für { $occasion } können Sie bis zu { $count } Karten auf einmal buchen.
        }
    .moved = { $title } wurde auf { $time } Uhr verlegt.
    .not-again = { $occasion } können wir Ihnen nicht erneut anbieten.
called-off = { $occasion } wurde abgesagt.
    .withdrawn = { $occasion } wird nicht mehr angeboten.
    .unnamed = Eine Vorstellung
    .badge = Abgesagt
    .subscription = Der Termin gehört zu Ihrem Abonnement { $title }, das sich nur als Ganzes entfernen lässt.
    .remove = Aus dem Warenkorb entfernen
    .removed = Aus Ihrem Warenkorb entfernt: { $contents }.
    .first = Es wurde noch nichts bestellt. Entfernen Sie, was abgesagt wurde, und fahren Sie dann fort.
    .dropped = Der Termin ist nicht mehr Teil Ihrer Bestellung, und Sie zahlen nichts dafür.
working = Einen Moment …
    .slow = Das dauert länger als sonst. Wir versuchen es weiter.
earlier-order =
    .paid = Ihre Bestellung { $reference } ist bezahlt.
    .pending = Ihre Bestellung { $reference } ist noch nicht bezahlt.
    .part_paid = Ihre Bestellung { $reference } ist angezahlt.
    .balance_due = Ihre Bestellung { $reference } ist gebucht, ein Restbetrag ist noch offen.
    .refunded = Ihre Bestellung { $reference } wurde erstattet.
    .unsettled = Wir wissen noch nicht, ob Ihre Bestellung { $reference } bezahlt wurde.
to-earlier-order =
    .paid = Karten ansehen
    .pending = Bezahlen oder stornieren
    .part_paid = Restbetrag zahlen
    .balance_due = Karten ansehen und bezahlen
    .refunded = Erstattung ansehen
    .unsettled = Stand ansehen

## What came of reserving

got-all = Für Sie reserviert: { $places }.
got-some = Reservieren konnten wir: { $places }.
lost-seats = Hier war leider jemand schneller: { $seats }.
no-alternatives = In der Nähe ist nichts Vergleichbares frei.
seat-in-the-way = { $seats } ist für { $occasion } nicht frei. Sie können den Platz daher nicht an allen Terminen haben.
    .missing = { $seats } gibt es bei { $occasion } nicht. Sie können den Platz daher nicht an allen Terminen haben.
take-alternatives = Stattdessen { $seats } nehmen
no-best-seats =
    { $count ->
        [one] Ein solcher Platz ist nicht mehr frei.
       *[other] Wir haben keine { $count } solchen Plätze nebeneinander gefunden.
    } Ändern Sie Anzahl oder Preis, oder wählen Sie im Saalplan.
places-in-area =
    { $count ->
        [one] 1 Platz
       *[other] { $count } Plätze
    } im Bereich { $area }
area-short =
    { $count ->
        [0] Im Bereich { $area } ist kein Platz mehr frei.
       *[other] Sie wollten { $wanted } Plätze im Bereich { $area }, aber mehr waren nicht frei.
    }
cart-limit =
    { $count ->
        [one] Sie können pro Bestellung nur 1 Karte buchen.
       *[other] Sie können pro Bestellung bis zu { $count } Karten buchen.
    }
check-basket = Die Verbindung war kurz unterbrochen. Hier sehen Sie den aktuellen Stand Ihrer Karten.
paid-meanwhile = Ihre Bestellung war bereits bezahlt und bleibt daher unverändert. Die Theaterkasse kann sie für Sie ändern.
time-ran-out = Ihre Reservierung ist abgelaufen, die Plätze sind wieder im Verkauf.
try-again-for = Erneut reservieren: { $places }
total-changed = Der Gesamtbetrag ist jetzt { $now } statt { $before }.
prices-changed = Die Preise haben sich geändert, seit Sie diese Seite geöffnet haben. Bitte prüfen Sie den Gesamtbetrag.
date-changed = Die Vorstellung wurde auf { $time } Uhr verlegt.
date-changed-of = { $title } wurde auf { $time } Uhr verlegt.

## Promo codes, the donation and the buyer's details

promo = Aktionscode
    .prompt = Haben Sie einen Aktionscode?
    .apply = Einlösen
    .name = Code { $code }
    .remove = Code entfernen
    .applied = Der Code wurde eingelöst.
    .removed = Der Code wurde entfernt.
    .partly =
        { $count ->
            [one] Er gilt nur noch für eine Karte und wird auf die teuerste angerechnet.
           *[other] Er gilt nur noch für { $count } Karten und wird auf die teuersten angerechnet.
        }
    .shrunk = Der Code { $code } reicht nicht mehr für alle Ihre Karten.
    .lost = Der Code { $code } ist nicht mehr gültig und wurde entfernt.
promo-refusal =
    .unknown = Diesen Code gibt es für diese Vorstellung nicht.
    .used_up = Dieser Code ist aufgebraucht.
    .not_started = Dieser Code gilt noch nicht.
    .ended = Dieser Code ist abgelaufen.
    .too_many = Es wurden zu viele Codes ausprobiert. Bitte versuchen Sie es in einer Minute noch einmal.
promo-reach =
    .unknown = Diesen Code gibt es für nichts in Ihrem Warenkorb.
    .only = Er senkt den Preis nur für { $occasions }.
    .nothing = Er senkt keinen Preis in Ihrem Warenkorb.
    .subscriptions = Für Abonnements gelten keine Aktionscodes.
donation = Spende
    .prompt = Spende in { $currency } (freiwillig)
    .add = Spenden
    .change = Spende ändern
    .remove = Spende entfernen
    .added = Vielen Dank für Ihre Spende von { $amount }.
    .removed = Ihr Gesamtbetrag enthält keine Spende.
    .unreadable = Bitte geben Sie einen Betrag wie { $example } ein oder lassen Sie das Feld leer.
    .too-large = Einen so hohen Betrag können wir hier nicht annehmen. Bitte wenden Sie sich an die Theaterkasse.
    .confirm = Ihre Spende beträgt { $amount }, Ihre Karten kosten { $tickets }. Möchten Sie wirklich { $amount } spenden?
    .not-meant = Es wurde noch nichts bestellt. Ändern oder entfernen Sie die Spende und fahren Sie dann fort.
your-details = Ihre Angaben
buyer-name = Ihr Name
    .missing = Bitte geben Sie Ihren Namen an, damit die Theaterkasse Ihre Bestellung findet.
    .refused = Bitte schreiben Sie Ihren Namen ohne Sonderzeichen.
buyer-email = E-Mail
    .incomplete = Dieser Adresse fehlt eine Endung wie .de, Ihre Karten kämen nicht an.
    .refused = Bitte geben Sie eine E-Mail-Adresse ein, etwa ada@example.org.
buyer-phone = Telefon (freiwillig)
    .refused = Bitte geben Sie eine Telefonnummer in Ziffern ein oder lassen Sie das Feld leer.
accept-terms = Ich akzeptiere die AGB
    .missing = Bitte akzeptieren Sie die AGB, um zu buchen.
    .changed = Die AGB haben sich geändert, seit Sie diese Seite geöffnet haben. Bitte lesen und akzeptieren Sie sie, bevor Sie fortfahren.
    .read = AGB lesen
    .privacy = Hinweise zum Datenschutz
new-tab = (öffnet sich in einem neuen Tab)
ask-for-news = Ich möchte Neuigkeiten zum Spielplan erhalten
    .named = { $venue } darf mir Neuigkeiten schicken
    .hint = Per E-Mail. Auf der Seite Ihrer Bestellung können Sie sich jederzeit abmelden.
continue-to-payment = Weiter zur Zahlung
get-free-tickets = Karten bestellen

## An order

order-reference = Bestellung { $reference }
order-unknown = Dieser Browser kennt Ihre Bestellung nicht
    .text = Wenn Sie bezahlt haben, ist Ihre Bestellung nicht verloren. Nutzen Sie den Browser, mit dem Sie gebucht haben. Die Theaterkasse findet sie auch unter Ihrem Namen.
    .text-with-mail = Wenn Sie bezahlt haben, ist Ihre Bestellung nicht verloren. Öffnen Sie den Link in Ihrer E-Mail oder nutzen Sie den Browser, mit dem Sie gebucht haben. Die Theaterkasse findet sie auch unter Ihrem Namen.
    .text-without-storage = Wenn Sie bezahlt haben, ist Ihre Bestellung nicht verloren. Wechseln Sie zu dem Tab, in dem Sie gebucht haben: Dort erscheinen Ihre Karten.
link-dead = Dieser Link führt zu keiner Bestellung
    .text = Vielleicht ist er unvollständig oder wurde durch einen neueren ersetzt. Sehen Sie in unserer letzten E-Mail nach oder wenden Sie sich an die Theaterkasse.
order-checking = Wird aktualisiert … Dies ist eine gespeicherte Kopie Ihrer Bestellung, die veraltet sein kann.
order-offline = Die Theaterkasse ist nicht erreichbar. Sie sehen Ihre Bestellung mit Stand vom { $time } Uhr.
order-pending = Prüfen und bezahlen
    .text = Ihre Plätze bleiben bis zum Ablauf der Frist für Sie reserviert.
    .until = Ihre Plätze bleiben bis { $time } für Sie reserviert. Bis dahin können Sie auf diese Seite zurückkehren und bezahlen.
order-part-paid = Restbetrag zahlen
    .text = Wir haben { $paid } erhalten. Der Restbetrag von { $due } ist bis { $time } Uhr fällig. So lange bleiben Ihre Plätze reserviert.
    .ask = Um diese Bestellung zu ändern oder zu stornieren, wenden Sie sich bitte mit der Bestellnummer { $reference } an die Theaterkasse.
order-awaited = Wir warten auf Ihre Zahlung
    .text = Wenn Sie bezahlt haben, erscheinen Ihre Karten gleich hier. Andernfalls können Sie zur Zahlungsseite zurückkehren, solange Ihre Plätze reserviert sind.
    .text-late = Die Zahlungsfrist ist abgelaufen. Wenn Sie bezahlt haben, erhalten Sie hier Ihre Karten oder, falls die Plätze vergeben sind, den vollen Betrag zurück.
order-paid = Ihre Karten sind gebucht
    .text = Zeigen Sie diese Karten am Einlass vor, auf dem Handy oder ausgedruckt.
    .balance = Sie sind gültig. Ein Betrag von { $amount } ist noch offen.
    .in-full = Es ist alles bezahlt.
    .mail = Eine Kopie geht an { $email }.
order-expired = Diese Bestellung ist abgelaufen
    .text = Sie wurde nicht rechtzeitig bezahlt, die Plätze sind wieder im Verkauf.
    .text-part-paid = Sie wurde nicht rechtzeitig vollständig bezahlt, die Plätze sind wieder im Verkauf.
order-cancelled = Diese Bestellung wurde storniert
    .text = Die Plätze sind nicht mehr reserviert.
order-changed = Sie haben diese Bestellung geändert
    .text = Die Plätze liegen in einem neuen Warenkorb. Hier ist nichts zu bezahlen.
    .onward = Zu Ihren Karten
order-refunded = Diese Bestellung wurde erstattet
    .text = Die Karten sind nicht mehr gültig.
order-called-off = Diese Vorstellung ist abgesagt
    .several = Diese Vorstellungen sind abgesagt
    .text = Das tut uns sehr leid.
date-lost =
    Es tut uns leid: { $shows } { $count ->
        [one] wurde
       *[other] wurden
    } abgesagt.
    .name = { $title } am { $time } Uhr
    .total = Ihr Gesamtbetrag sinkt auf { $total }.
    .rest-kept = Ihre übrigen Plätze bleiben für Sie reserviert.
    .rest-valid = Ihre übrigen Karten bleiben gültig.
    .row = Abgesagt, daher nicht berechnet
    .refund = Ihre Erstattung dafür beträgt { $amount }, wie unten aufgeführt.
date-span = { $count } Termine, vom { $first } bis zum { $last }
    .one-day =
        { $count ->
            [one] 1 Vorstellung
           *[other] { $count } Vorstellungen
        } am { $first }
    .left =
        { $count ->
            [one] { $count } von { $all } Terminen bleibt
           *[other] { $count } von { $all } Terminen bleiben
        }
subscription = Abonnement
    .share = { $price } als Teil von { $title }
    .void =
        { $count ->
            [one] 1 Termin
           *[other] { $count } Termine
        } nicht mehr gültig
renewal = Verlängern Sie Ihr Abonnement
    .text = Wir halten Ihre Plätze bis { $time } Uhr für Sie frei. Zahlen Sie bis dahin, um zu verlängern. Danach gehen sie in den Verkauf.
    .decline = Ich möchte nicht verlängern
    .confirm = Ihre Plätze für alle diese Termine freigeben? Sie können dann an andere verkauft werden.
    .paid = Ihr Abonnement ist verlängert
    .declined = Ihr Abonnement wurde nicht verlängert
    .declined-text = Dieses Angebot wurde abgelehnt oder zurückgezogen, Ihre Plätze sind daher nicht mehr reserviert. War das ein Versehen, wenden Sie sich bitte an die Theaterkasse.
    .lapsed = Die Frist zur Verlängerung ist abgelaufen
    .lapsed-text = Ihre Plätze sind nicht mehr reserviert. Die Theaterkasse sagt Ihnen, ob sie noch frei sind.
    .lost = { $seats } können wir Ihnen leider nicht wieder anbieten. Die Theaterkasse sucht gern Ersatz für Sie.
charge-none = Es wurde nichts abgebucht.
charge-unknown = Wir fragen bei Stripe nach, ob Sie schon bezahlt hatten. Falls ja, erhalten Sie den vollen Betrag zurück.
charge-returned = Ihre Erstattung erscheint unten, sobald sie veranlasst ist.
owed = Sie erhalten noch { $amount } von uns zurück. Bitte wenden Sie sich an die Theaterkasse.
    .disputed = Eine Erstattung von { $amount } wurde gestoppt, weil die Zahlung angefochten wurde. Den Stand erfahren Sie bei Ihrer Bank.
choose-again = Neu auswählen
change-order = Karten, Code oder Angaben ändern

keep-order = Wenn Sie diese Seite neu laden oder verlassen, finden Sie Ihre Bestellung hier nicht wieder.
    .open = Bestellung in einem eigenen Tab öffnen
payment = Zahlung
pay = { $amount } bezahlen
    .with-stripe = { $amount } mit Stripe bezahlen
    .resume = Zurück zur Zahlungsseite
    .in-new-tab = Zahlungsseite öffnen
    .keep-tab = Die Zahlungsseite öffnet sich in einem neuen Tab. Lassen Sie diesen Tab geöffnet: Ihre Karten erscheinen hier.
    .test = Dies ist eine Testzahlung: Sie brauchen keine Kreditkarte, und es fließt kein Geld.
    .declined-test = Abgelehnte Zahlung testen
    .in-person = Bitte zahlen Sie vor Ablauf der Frist an der Theaterkasse und nennen Sie die Bestellnummer { $reference }.
    .balance = Durch eine Änderung Ihrer Karten ist ein Differenzbetrag offen. Sie können ihn auch an der Theaterkasse zahlen: Nennen Sie die Bestellnummer { $reference }.
    .balance-awaited = Wenn Sie den Differenzbetrag bezahlt haben, sehen Sie das gleich hier. Andernfalls können Sie ihn noch bezahlen.
    .changed = Der zu zahlende Betrag ist jetzt { $now } statt { $before }.
    .unsure = Wir konnten Ihre Zahlung nicht bestätigen. Sie können es bedenkenlos noch einmal versuchen: Es wird nichts doppelt abgebucht.
    .impossible = Für diese Bestellung ist keine Kartenzahlung möglich. Es wurde nichts abgebucht. Bitte wenden Sie sich an die Theaterkasse.
cancel-order = Bestellung stornieren
    .confirm = Bestellung stornieren und die Plätze freigeben?
    .confirm-maybe-paid = Falls Sie schon bezahlt haben, warten Sie bitte: Ihre Karten sind unterwegs. Wenn Sie stornieren, geben Sie die Plätze frei, und eine Zahlung wird erstattet. Bestellung stornieren?
    .part-paid = Diese Bestellung ist bereits angezahlt und wurde deshalb nicht storniert.

includes-tax = Enthaltene Steuer
amount-paid = Bezahlt
ticket-void = nicht mehr gültig
balance-due = Noch zu zahlen
refund =
    .made = Erstattet
    .on-its-way = Erstattung unterwegs
    .to-collect = Erstattung zur Abholung an der Theaterkasse
    .to-transfer = Erstattung, die wir Ihnen überweisen
    .issued = veranlasst am { $time }
method =
    .cash = Bar
    .terminal = Kartenzahlung an der Theaterkasse
    .transfer = Überweisung
    .stripe = Online über Stripe
    .test = Testzahlung
kept =
    .fees = Nicht erstattete Buchungsgebühren
    .donation = Nicht erstattete Spende
in-the-name-of = Auf den Namen { $buyer }
tickets = Karten
    .print = Karten drucken
    .link = Ihr Link zu dieser Seite
    .link-hint = Geben Sie ihn nicht weiter: Wer ihn hat, kann diese Karten nutzen.
    .count =
        { $count ->
            [one] 1 Karte
           *[other] { $count } Karten
        }
    .past = Vergangene Termine ({ $count })
qr-code = QR-Code für { $place }
    .load = QR-Code laden
add-to-calendar = In den Kalender eintragen
printed =
    .terms = AGB: { $url }
    .privacy = Datenschutz: { $url }
order-language = E-Mails zu dieser Bestellung erhalten Sie auf { $language }.
    .change = Auf { $language } umstellen
consent = Neuigkeiten per E-Mail
    .given = Sie haben sich am { $date } für unsere Neuigkeiten angemeldet. Sie gehen an { $email }.
    .not-given = Sie haben sich bei dieser Bestellung nicht für unsere Neuigkeiten angemeldet. Falls Sie sie über eine andere Bestellung erhalten, können Sie sie hier abbestellen.
    .give = Neuigkeiten erhalten
    .withdraw = Neuigkeiten abbestellen
    .thanks = Vielen Dank. Wir halten Sie auf dem Laufenden.
    .withdrawn = Wir schicken Ihnen keine Neuigkeiten mehr. E-Mails zu Ihren Bestellungen erhalten Sie weiterhin.
    .new-address = Die E-Mail-Adresse dieser Bestellung hat sich geändert, deshalb haben wir nichts unternommen. Bitte prüfen Sie die Adresse und wählen Sie erneut.

## Invoices and credit notes

invoices = Rechnungen
invoice-name =
    .invoice = Rechnung Nr. { $number }
    .credit_note = Rechnungskorrektur Nr. { $number }
invoice =
    .print = Drucken oder als PDF speichern
    .as-issued = Dies ist die Rechnung, wie sie ausgestellt wurde. Spätere Zahlungen stehen nicht darauf.
    .tax-number = Steuernummer: { $number }
    .date = Datum
    .order = Bestellnummer
    .due-date = Fällig am
    .corrects =
        Dieser Beleg korrigiert die { $count ->
            [one] Rechnung
           *[other] Rechnungen
        } Nr. { $numbers }.
    .description = Bezeichnung
    .quantity = Menge
    .each = Einzelpreis
    .amount = Betrag
    .new-price = Preisänderung
    .rate = Steuersatz
    .all-rates = Summe
    .net = Netto
    .tax = Steuer
    .gross = Brutto
    .package = Abonnement: { $title }
    .rounding = Die Steuer wird je Einzelposten gerundet.
invoice-line =
    .ticket = Karte
    .fee = Buchungsgebühr
    .donation = Spende
    .adjustment = Anpassung
how-to-pay = Zahlung
    .request =
        Bitte zahlen Sie { $amount } bis zum { $date } unter Angabe der { $count ->
            [one] Rechnungsnummer
           *[other] Rechnungsnummern
        } { $numbers }.
invoice-locked = Dieser Browser kann diese Rechnung nicht öffnen
    .text = Öffnen Sie Ihre Bestellung über den neuesten Link und wählen Sie dort die Rechnung. Wenn Sie an der Theaterkasse arbeiten, melden Sie sich zuerst an.
invoice-unknown = Wir finden diese Rechnung nicht
    .text = Vielleicht ist der Link unvollständig. Auf der Seite der Bestellung stehen alle ihre Rechnungen und Korrekturen.

## The waiting room

room = Warteraum
    .badge = Warteraum geöffnet
    .invite = Jetzt eintreten
    .enter = Warteraum betreten
    .entering = Einen Moment …
    .again = Erneut anstellen
    .back = Zur Warteschlange
    .see = Zur Vorstellung
    .off = Es gibt keine Warteschlange mehr
    .opens-in = Zeit bis zum Verkaufsstart
    .days =
        { $count ->
            [one] 1 Tag, { $time }
           *[other] { $count } Tage, { $time }
        }
    .fair = Alle, die vor dem Start eintreten, haben dieselbe Chance: Die Reihenfolge wird zum Verkaufsstart ausgelost. Neuladen hilft nicht. Wer später kommt, stellt sich hinten an.
    .why = Der Einlass erfolgt nach und nach. Treten Sie ein, um sich hinten anzustellen.
    .stay = Lassen Sie diese Seite offen. Sie meldet sich, wenn Sie an der Reihe sind. Ihre Position ist in diesem Browser gespeichert, Neuladen ändert sie nicht.
    .behind =
        { $count ->
            [one] 1 Person wartet.
           *[other] { $count } Personen warten.
        }
    .place = Sie haben Position { $position } erhalten. Bisher eingelassen: { $count }.
    .next = Sie sind als Nächstes dran
    .ahead = Personen vor Ihnen
    .paused = Die Kasse hat den Einlass angehalten, daher können wir keine Wartezeit nennen. Alle behalten ihre Position.
    .few-left =
        { $count ->
            [one] Vor Ihnen warten mehr Personen, als es Karten gibt: 1 ist übrig. Möglicherweise bekommen Sie keine.
           *[other] Vor Ihnen warten mehr Personen, als es Karten gibt: { $count } sind übrig. Möglicherweise bekommen Sie keine.
        }
    .all-held = Alle übrigen Karten liegen in den Warenkörben anderer. Vielleicht werden einige wieder frei, vielleicht keine.
    .turn = Reservieren Sie Ihre Karten bis { $time }. Zum Bezahlen haben Sie danach noch Zeit.
    .turn-with-basket = Reservieren Sie Ihre Karten bis { $time }. Sie kommen in Ihren Warenkorb, der nur bis { $deadline } reserviert bleibt. Bestellen Sie also bis dahin.
    .kept = Die Plätze in Ihrem Warenkorb bleiben Ihnen, und Sie können sie ohne Anstehen bezahlen. Anstellen müssen Sie sich nur für weitere.
    .other-dates = Die Plätze erscheinen, sobald Sie auch für die anderen Termine an der Reihe sind.
    .over = Sie können sich erneut anstellen, hinter allen, die jetzt warten.
    .bought = Jeder Einlass gilt für eine Bestellung. Für weitere Karten stellen Sie sich bitte erneut an.
    .sold-out = Alle Karten sind verkauft. Falls welche zurückkommen, sehen Sie es auf dieser Seite.
    .too-many = Von dieser Netzwerkadresse sind zu viele Personen im Warteraum. Über eine andere Verbindung, etwa mobile Daten, kämen Sie hinein.
    .offline = Die Kasse ist gerade nicht erreichbar. Niemand verliert seine Position, und wir versuchen es weiter.
room-phase =
    .early = Der Warteraum ist geöffnet
    .open = Es gibt einen Warteraum
    .entered = Sie nehmen an der Auslosung teil
    .drawing = Ihre Position wird ermittelt …
    .waiting = Sie sind in der Warteschlange
    .turn = Sie sind an der Reihe
    .shopping = Sie wurden eingelassen
    .over = Ihr Zeitfenster ist abgelaufen
    .bought = Sie haben Ihren Einlass genutzt
    .sold_out = Ausverkauft
room-wait =
    .short = Sie sind voraussichtlich in weniger als einer Minute an der Reihe.
    .minutes =
        { $count ->
            [one] Sie sind voraussichtlich in etwa einer Minute an der Reihe.
           *[other] Sie sind voraussichtlich in etwa { $count } Minuten an der Reihe.
        }
    .hours = Sie sind voraussichtlich in etwa { $count } Stunden an der Reihe.
room-refusal =
    .no-pass = Diese Vorstellung hat einen Warteraum. Sie betreten ihn auf der Seite der Vorstellung.
    .not-yet = Sie sind noch nicht an der Reihe.
    .over = Ihr Zeitfenster ist abgelaufen. Auf der Seite der Vorstellung können Sie sich erneut anstellen.
    .lapsed = Um { $occasion } zu buchen, müssen Sie sich erneut anstellen.
room-check = Meine Position prüfen
    .working = Ihr Browser rechnet die Auslosung nach …
    .right = Ihre Position stimmt. Der Startwert passt zu dem Hash, den Sie beim Eintreten erhalten haben, und auch Ihr Browser kommt auf Position { $position }.
    .wrong-seed = Die Prüfung ist fehlgeschlagen: Der Startwert passt nicht zu dem Hash, den Sie beim Eintreten erhalten haben. Bewahren Sie die Angaben unten auf und informieren Sie die Kasse.
    .wrong-place = Die Prüfung ist fehlgeschlagen: Die Auslosung ergibt Position { $found }, erhalten haben Sie aber Position { $position }. Bewahren Sie die Angaben unten auf und informieren Sie die Kasse.
    .unable = Dieser Browser kann die Prüfung hier nicht ausführen, da sie eine sichere Seite (https) braucht. Mit den Angaben unten können Sie selbst nachrechnen.
    .proves = Eine bestandene Prüfung beweist, dass die Reihenfolge durch einen Startwert bestimmt wurde, der vor Ihrem Eintreten feststand, und dass Ihre Position die ausgeloste ist.
    .late = Sie sind nach der Auslosung eingetreten, daher ist Ihre Position Ihre Wartenummer.
    .limits = Die Prüfung kann nicht verhindern, dass eine Person von vielen Adressen aus eintritt, und wer diese Kasse betreibt, kannte den Startwert vorab.
    .seed = Startwert
    .hash = Hash, den Sie beim Eintreten erhalten haben
    .number = Ihre Wartenummer
    .drawn = Anzahl der Nummern in der Auslosung
    .method = Zum Nachrechnen: Der Hash ist der SHA-256 des Startwerts. Die Nummern in der Auslosung werden nach dem SHA-256 von „Startwert:Anzahl:Nummer“ geordnet, der niedrigste zuerst.

## The waiting list, and a show's limits

list = Warteliste
list-join =
    .prompt = Nichts Passendes? Auf die Warteliste
    .instead = Auf frei werdende Plätze warten
    .text = Werden Plätze frei und Sie sind an der Reihe, halten wir sie eine Zeit lang für Sie zurück und schreiben Ihnen. Sie müssen sie nicht kaufen.
    .quantity = Plätze nebeneinander
    .any-seat = Beliebiger Sitzplatz
    .wheelchairs = Davon Rollstuhlplätze
    .any-date = Jeder Termin dieser Produktion ist mir recht
    .email = Ihre E-Mail-Adresse
    .incomplete = Dieser Adresse fehlt eine Endung wie .de, daher käme unsere E-Mail nicht an.
    .send = In die Warteliste eintragen
    .sent = Bitte sehen Sie im Postfach von { $email } nach. Auf der Liste stehen Sie erst, wenn Sie unseren Link öffnen und bestätigen.
    .limit = Wir senden höchstens drei solche E-Mails pro Tag an eine Adresse. Kommt keine an, sehen Sie bitte im Spam-Ordner nach.
    .closed = Für diese Vorstellung gibt es keine Warteliste mehr. Bitte fragen Sie an der Kasse.
    .too-many = Von dieser Netzwerkadresse kamen zu viele Anfragen, und sie kann nur auf eine begrenzte Zahl von Plätzen warten. Wählen Sie weniger, nutzen Sie eine andere Verbindung wie mobile Daten oder fragen Sie an der Kasse.
list-confirm = Bestätigen Sie Ihre Anfrage
    .text = Auf der Liste stehen Sie erst, wenn Sie bestätigen. Stammt die Anfrage nicht von Ihnen, müssen Sie nichts tun.
    .button = Bestätigen
    .limit = Mit den Karten, die Ihre E-Mail-Adresse schon hat, läge diese Anfrage darüber. Sie stehen daher nicht auf der Liste.
list-entry = Sie stehen auf der Liste
    .any-date = Beliebiger Termin
    .party =
        { $count ->
            [one] 1 Platz
           *[other] { $count } Plätze nebeneinander
        }
    .wheelchairs =
        { $count ->
            [one] 1 Rollstuhlplatz
           *[other] { $count } Rollstuhlplätze
        }
    .ahead =
        { $count ->
            [0] Niemand ist vor Ihnen.
            [one] 1 Anfrage ist vor Ihrer.
           *[other] { $count } Anfragen sind vor Ihrer.
        }
    .text = Frei werdende Plätze gehen an die erste Anfrage, zu der sie passen. Wir schreiben Ihnen, Sie können diese Seite also schließen.
    .leave = Liste verlassen
    .leave-confirm = Die Warteliste verlassen und Ihren Platz darauf aufgeben?
    .closed = Wir können keine Plätze anbieten
list-offer = Wir haben Plätze für Sie
    .text = Wir halten sie bis { $time } zurück. Danach gehen sie an andere.
    .buy = Diese Karten kaufen
    .decline = Nein, danke
    .decline-confirm = Auf dieses Angebot verzichten? Die Plätze gehen an andere, und Sie verlassen die Warteliste.
    .remove = Auf { $place } verzichten? Sie können den Platz nicht wieder in dieses Angebot aufnehmen.
    .apart = Dieses Angebot ist eine eigene Bestellung. Ihr Warenkorb bleibt erhalten und wird getrennt bezahlt.
list-taken = Sie haben dieses Angebot angenommen
    .text = Wenn Sie bezahlt haben, finden Sie den Link zu Ihren Karten in unserer E-Mail. Andernfalls fahren Sie bitte in dem Browser fort, mit dem Sie bestellt haben.
list-lapsed = Dieses Angebot gilt nicht mehr
    .text = Es ist abgelaufen oder wurde aufgegeben. Wir halten die Plätze nicht mehr zurück, und Sie stehen nicht mehr auf der Liste.
    .again = Zur Vorstellung oder neu eintragen
list-left = Sie haben die Liste verlassen
    .text = Wir haben Ihre Anfrage gelöscht.
list-gone = Dieser Link gehört zu keiner Warteliste
    .text = Vielleicht ist er unvollständig. Oder die Anfrage wurde zurückgezogen oder nicht binnen zwei Tagen bestätigt. Auf der Seite der Vorstellung können Sie sich neu eintragen.
list-first = Diese Plätze waren gerade frei geworden und gingen zuerst an die Warteliste. Bitte versuchen Sie es noch einmal.
single-seat =
    Ihre Auswahl ist nicht reserviert, denn { $count ->
        [one] ein Platz bliebe einzeln frei: { $seats }. Nehmen Sie ihn dazu
       *[other] { $count } Plätze blieben einzeln frei: { $seats }. Nehmen Sie sie dazu
    } oder wählen Sie andere.
    .between = Dieser Platz liegt zwischen zwei Ihrer Plätze und bliebe einzeln frei. Entfernen Sie stattdessen einen der äußeren.
    .at-limit =
        Ihre Auswahl ist nicht reserviert, denn { $count ->
            [one] ein Platz bliebe einzeln frei
           *[other] { $count } Plätze blieben einzeln frei
        }: { $seats }. Mit weiteren Plätzen lägen Sie über der Höchstzahl, wählen Sie daher bitte andere.
buyer-limit =
    { $count ->
        [one] Pro Person gibt es 1 Karte, alle Bestellungen zusammengerechnet.
       *[other] Pro Person gibt es bis zu { $count } Karten, alle Bestellungen zusammengerechnet.
    }
    .named =
        { $count ->
            [one] Für { $occasion } gibt es pro Person 1 Karte, alle Bestellungen zusammengerechnet.
           *[other] Für { $occasion } gibt es pro Person bis zu { $count } Karten, alle Bestellungen zusammengerechnet.
        }
    .passed = Zusammen mit etwaigen früheren Bestellungen Ihrer E-Mail-Adresse läge diese darüber, daher wurde nichts bestellt. Ihre Plätze sind weiter reserviert. Lässt die Höchstzahl noch weniger Karten zu, entfernen Sie die übrigen. Sonst fragen Sie bitte an der Kasse.
unpaid-limit = Aus Ihrem Netzwerk kamen zu viele Anfragen oder Reservierungen. Wer sich ein Netzwerk teilt, kann zusammen { $count } der Plätze dieser Vorstellung unbezahlt halten. Bezahlen Sie Ihre reservierten Plätze oder versuchen Sie es in einigen Minuten noch einmal.

## Lost tickets

lost = Karten verloren?
    .text = Geben Sie die E-Mail-Adresse ein, mit der Sie gebucht haben. Wir schicken die Links zu Ihren Bestellungen für kommende Vorstellungen dorthin.
    .send = Karten zusenden
    .sent = Wenn es zu { $email } Bestellungen für kommende Vorstellungen gibt, ist eine E-Mail mit den Links unterwegs.
    .limit = Wir senden höchstens drei solcher E-Mails pro Tag an eine Adresse. Falls keine ankommt, sehen Sie im Spam-Ordner nach, versuchen Sie eine andere Adresse oder wenden Sie sich an die Theaterkasse.
    .no-mail = Wir können sie nicht per E-Mail senden. Die Theaterkasse findet Ihre Bestellung unter Ihrem Namen.
    .offer = Karten per E-Mail anfordern

## Mail

# The greeting ends with a comma, so the messages that open a letter begin with a small letter.
mail-hello = Guten Tag,
    .named = Guten Tag { $name },
mail-link = Bestellung { $reference } ansehen und drucken
    .pay = Bestellung { $reference } ansehen und bezahlen
mail-order = Bestellung { $reference }
mail-code = Code: { $code }
mail-lead-in = { $label }:
mail-qr-code = QR-Code
mail-wheelchair-place = { $place } (Rollstuhlplatz)
mail-more-tickets =
    { $count ->
        [one] Eine weitere Karte
       *[other] { $count } weitere Karten
    } finden Sie auf der Seite Ihrer Bestellung.
mail-consent = Sie möchten Neuigkeiten von uns erhalten. Diese Einwilligung können Sie jederzeit auf der Seite Ihrer Bestellung widerrufen.
mail-website = Website
mail-terms = AGB
mail-privacy = Datenschutz

# An occasion follows „für“ or „die Vorstellung“ in the sentences below.
mail-occasion = „{ $title }“ am { $start } Uhr
    .at = „{ $title }“ ({ $venue }) am { $start } Uhr
    .and = { $first } sowie für { $second }
    .more = { $count } weitere Termine

mail-tickets =
    { $count ->
        [one] hier ist Ihre Karte
       *[other] hier sind Ihre Karten
    } für { $occasions }. Bitte zeigen Sie sie am Einlass vor, auf dem Handy oder ausgedruckt.
    .subject = Ihre Karten für { $title }
    .reissued = Die Karten dieser Bestellung wurden neu ausgestellt. Bitte verwenden Sie nur die neuesten.
mail-repriced = Der Preis einer Karte hat sich geändert.
    .subject = Neuer Preis Ihrer Karten für { $title }
mail-reminder =
    wir freuen uns auf Ihren Besuch. Hier { $count ->
        [one] ist Ihre Karte
       *[other] sind Ihre { $count } Karten
    } für { $occasion }.
    .subject = Erinnerung: { $title } am { $start } Uhr
mail-links =
    Sie haben Ihre Karten angefordert. Hier { $count ->
        [one] ist Ihre Bestellung
       *[other] sind Ihre { $count } Bestellungen
    } für kommende Vorstellungen.
    .subject = Ihre Karten
    .unasked = Falls die Anfrage nicht von Ihnen kam, müssen Sie nichts tun: Diese Links haben nur Sie erhalten.
mail-list =
    Sie stehen auf der Warteliste für { $count ->
        [one] einen Platz
       *[other] { $count } Plätze nebeneinander
    }: { $occasion }. Sobald Sie an der Reihe sind, reservieren wir für Sie und schreiben Ihnen wieder.
    .subject = Sie stehen auf der Warteliste: { $title }
    .any-date = { $title }, an einem beliebigen Termin
    .link = Eintrag ansehen
    .leave = Auf dieser Seite können Sie die Liste jederzeit verlassen.
mail-list-cancelled = Es tut uns leid: Die Vorstellung, auf die Sie gewartet haben, fällt aus. Es geht um { $occasion }.
    .subject = Abgesagt: { $title }
    .over = Sie haben nichts bezahlt und müssen nichts tun.
    .other-dates = Für die anderen Termine behalten Sie Ihren Platz auf der Warteliste.
mail-list-confirm =
    Bitte bestätigen Sie, dass Sie auf { $count ->
        [one] einen Platz
       *[other] { $count } Plätze nebeneinander
    } warten möchten: { $occasion }.
    .subject = Bitte bestätigen Sie Ihren Platz auf der Warteliste: { $title }
    .link = Zur Warteliste
    .unasked = Falls die Anfrage nicht von Ihnen kam, müssen Sie nichts tun: Wir löschen sie nach zwei Tagen.
mail-list-offer =
    Gute Nachricht: Wir halten { $count ->
        [one] einen Platz
       *[other] { $count } Plätze
    } für Sie frei: { $occasion }.
    .subject = { $count ->
        [one] Ein Platz ist
       *[other] Plätze sind
    } frei geworden: { $title }
    .deadline = Das Angebot gilt bis { $deadline }.
    .link = { $count ->
        [one] Platz ansehen
       *[other] Plätze ansehen
    }
    .otherwise = Falls Sie nicht mehr kommen möchten, lehnen Sie bitte auf dieser Seite ab. Dann geht das Angebot an die nächste Person.
mail-renewal =
    wir halten { $count ->
        [one] Ihren Platz
       *[other] Ihre Plätze
    } für „{ $title }“ frei: { $seats }. Das sind die Termine:
    .subject = Abonnement verlängern: { $title }
    .lost = { $seats } können wir Ihnen leider nicht wieder anbieten. Die Theaterkasse sucht gern Ersatz für Sie.
    .otherwise = Wenn Sie nicht verlängern möchten, brauchen Sie nichts zu tun: Die Plätze gehen dann in den freien Verkauf.
mail-invoice = wir haben die Rechnung Nr. { $number } über { $total } für { $occasions } ausgestellt. Sie können sie auf der Seite Ihrer Bestellung ansehen und drucken.
    .subject = Rechnung Nr. { $number } für { $title }
    .how = Sie können auch so zahlen, unter Angabe der Rechnungsnummer { $number }:
mail-message-reason = Sie erhalten diese Nachricht, weil Sie Karten für { $occasion } haben.
mail-payment = wir haben Ihre Zahlung von { $amount } für { $occasions } erhalten.
    .subject = Ihre Zahlung für { $title }
    .done = Damit ist alles bezahlt.
mail-lapsed =
    .expired = Ihre Bestellung für { $occasions } wurde nicht rechtzeitig vollständig bezahlt. Die Plätze sind nicht mehr reserviert.
    .cancelled = Ihre Bestellung für { $occasions } wurde storniert. Die Plätze sind nicht mehr reserviert.
mail-unhonoured =
    .subject = Wir erstatten Ihre Zahlung für { $title }
    .too-much = Ihre Zahlung für { $occasions } war höher als der Betrag, der bei ihrem Eingang noch offen war.
    .too-late = Ihre Zahlung für { $occasions } ging erst ein, als wir Ihre Plätze nicht mehr freihalten konnten.
mail-refund = aus Ihrer Bestellung für { $occasions } erhalten Sie { $amount } zurück.
    .subject = Ihre Erstattung für { $title }
mail-waiver = wir haben den Betrag gesenkt, den Sie für { $occasions } zu zahlen haben.
    .subject = Preisnachlass für { $title }
mail-voided = wir haben Karten aus Ihrer Bestellung für { $occasions } storniert.
    .subject = Stornierte Karten für { $title }
mail-address = die E-Mail-Adresse der Bestellung { $reference } für { $occasions } wurde geändert. Nachrichten dazu gehen nicht mehr an diese Adresse.
    .subject = Ihre E-Mail-Adresse für { $title } wurde geändert
    .advice = Wenn dies Ihre Bestellung ist und Sie die Änderung nicht veranlasst haben, wenden Sie sich bitte an die Theaterkasse: Möglicherweise hat jemand anderes den Link. Die Theaterkasse kann die Karten ersetzen.
mail-moved = Ihre Plätze gelten jetzt für { $occasion }. Ursprünglich sollte die Vorstellung am { $before } Uhr beginnen.
    .subject = Neuer Termin für { $title }
    .valid = Ihre Karten behalten ihre Gültigkeit und müssen nicht neu gedruckt werden.
    .unpaid = Die Bestellung { $reference } ist noch nicht bezahlt. Ihre Plätze bleiben bis { $deadline } Uhr reserviert.
    .part-paid = Die Bestellung { $reference } ist noch nicht vollständig bezahlt. Ihre Plätze bleiben bis { $deadline } Uhr reserviert.
    .advice = Wenn Sie zum neuen Termin nicht kommen können, wenden Sie sich bitte an die Theaterkasse.
mail-cancelled = leider müssen wir die Vorstellung { $occasion } absagen. Das tut uns sehr leid.
    .subject = Vorstellung abgesagt: { $title }
    .no-refund = Es ist kein Betrag zu erstatten.
mail-unaffected = Ihre Karten für { $occasions } sind davon nicht betroffen.
mail-still-valid =
    { $count ->
        [0] Die Bestellung enthält keine gültigen Karten.
        [one] Eine Karte ist weiterhin gültig.
       *[other] { $count } Karten sind weiterhin gültig.
    }

mail-price = { $total } ({ $amount } + { $fee } Buchungsgebühr)
mail-total = Gesamtbetrag: { $total }.
    .including = Gesamtbetrag: { $total }, darin enthalten { $parts }.
    .fees = { $amount } Buchungsgebühren
    .donation = { $amount } Spende
    .tax = { $amount } Steuer
mail-due = Ein Betrag von { $amount } ist noch offen. Ihre Karten sind trotzdem gültig.
    .by = Ein Betrag von { $amount } ist noch bis { $deadline } Uhr zu zahlen. So lange bleiben Ihre Plätze reserviert.
    .online = Bitte zahlen Sie über den Link unten oder mit der Bestellnummer { $reference } an der Theaterkasse.
    .in-person = Bitte zahlen Sie an der Theaterkasse und nennen Sie die Bestellnummer { $reference }.
mail-way =
    .as-paid = Wir erstatten Ihnen { $amount } über das Zahlungsmittel, mit dem Sie bezahlt haben.
    .to-collect = Bitte holen Sie Ihre Erstattung von { $amount } an der Theaterkasse ab.
    .handed-over = Wir haben Ihnen { $amount } an der Theaterkasse erstattet.
    .to-transfer = Wir überweisen Ihnen { $amount }. Bitte teilen Sie der Theaterkasse Ihre Bankverbindung mit, falls noch nicht geschehen.
    .transferred = Wir haben Ihnen { $amount } zurücküberwiesen.
    .failed = Eine Erstattung von { $amount } ist fehlgeschlagen. Bitte wenden Sie sich an die Theaterkasse.
mail-kept =
    .fees = Buchungsgebühren von { $amount } werden nicht erstattet.
    .donation = Ihre Spende von { $amount } bleibt bei uns. Vielen Dank dafür.
