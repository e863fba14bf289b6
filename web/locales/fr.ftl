### French, with "vous". Model-translated from en.ftl, and not reviewed by a native speaker.
### A no-break space stands before a colon, semicolon, question mark or exclamation mark, and inside guillemets.
### Zero is singular in French, so a [one] variant writes its number out with $count.

language = Français
    .formats = fr-FR
    .money =
        { $amount }{ "\u00A0" }{ $currency ->
            [EUR] €
            [GBP] £
           *[other] { $currency }
        }

## Every page

box-office = Billetterie
whats-on = À l’affiche
see-whats-on = Voir la programmation
site-links = Site
link-races = Courses
link-api = API
page-failed = Cette page n’a pas pu être chargée
try-again = Réessayer
forget-orders = Retirer mes commandes de cet appareil
    .prompt = Vous utilisez un ordinateur partagé ?
    .confirm = Vos commandes restent valables, mais il vous faudra leurs liens pour les revoir. Les retirer de cet appareil ?
wheelchair-place = Place fauteuil roulant
total = Total
price-split = { $price } + { $fee } de frais
price-with-split = { $price } ({ $split })
includes-fees = Dont frais de réservation
discount = { $amount } de réduction
time-left = Il reste { $time }
time-until = Jusqu’au { $time }
last-minute = Il reste moins d’une minute.

refusal =
    .unsure = Faute de réponse, nous ne savons pas si l’opération a abouti. Vous pouvez réessayer sans risque.
    .unreachable = La billetterie est injoignable. Vérifiez votre connexion, puis réessayez.
    .busy = La billetterie est très sollicitée. Patientez un instant, puis réessayez.
    .refused = Cette opération n’a pas été possible. Rechargez la page ou adressez-vous à la billetterie.
    .broken = Une erreur est survenue sur cette page. Rechargez-la, puis réessayez.
    .cart_checked_out = Ces billets ont été commandés dans un autre onglet.
    .cart_expired = Le délai de réservation est écoulé.
    .forbidden = Ce billet n’est vendu qu’au guichet.
    .not_on_sale = Cette représentation n’est pas en vente pour le moment.
    .order_already_paid = Cette commande est déjà réglée.
    .order_cancelled = Cette commande a été modifiée ou annulée.
    .order_expired = Le délai de paiement est écoulé.
    .payment_declined = Le paiement a été refusé et rien ne vous a été débité. Vous pouvez réessayer.
    .payment_in_progress = Un paiement est en cours pour cette commande. Patientez un instant, puis réessayez.
    .precondition_failed = Vos billets ont été modifiés dans un autre onglet. Vérifiez-les avant de continuer.
    .provider_unavailable = Stripe, notre prestataire de paiement par carte, ne répond pas. Rien ne vous a été débité et vos places restent réservées jusqu’à la fin du délai. Réessayez dans un instant.
    .rate_limited = Trop de demandes ou de réservations proviennent de votre réseau. Patientez une minute, puis réessayez.
    .seats_unavailable = Ces places ne sont plus disponibles.
    .validation_failed = Cette offre n’est plus disponible.
    .wrong_state = La billetterie a mis cette commande de côté pour vous. Contactez-la pour la modifier.

seats-in-row =
    { $count ->
        [one] place
       *[other] places
    } { $numbers }
row-named = rang { $row }

## The foot of every page

link-website = Notre site
link-terms = Conditions de vente
link-privacy = Confidentialité
link-lost = Billets perdus ?

## The programme

nothing-on = Aucun spectacle n’est en vente pour le moment. Revenez bientôt.
book = Réserver
price-from = Dès { $amount }
price-free = Gratuit
date-state =
    .available = En vente
    .nearly_full = Dernières places
    .all_held = Tout est réservé
    .sold_out = Complet
    .not_yet = Bientôt en vente
    .closed = Vente terminée
may-come-back = Des places peuvent se libérer.
all-dates =
    { $count ->
        [one] Voir la date
       *[other] Voir les { $count } dates
    }
to-production = Infos et billets
dates-of = Dates pour { $title }
filter = Rechercher dans la programmation
    .words = Rechercher
    .month = Mois
    .any-month = Tous les mois
    .found =
        { $count ->
            [0] Aucune date ne correspond. Essayez d’autres mots ou un autre mois.
            [one] { $count } date correspond.
           *[other] { $count } dates correspondent.
        }
your-orders = Vos commandes
title-and-time = { $title }, { $time }
order-status =
    .pending = En attente de paiement
    .part_paid = Réglée en partie
    .paid = Réglée
    .balance_due = Confirmée, solde à régler
    .expired = Expirée
    .cancelled = Annulée
    .refunded = Remboursée
    .unsettled = Paiement à confirmer
    .called_off = Représentation annulée

## A production

production-unknown = Spectacle introuvable
    .text = Le lien est peut-être incomplet, ou le spectacle n’est plus à l’affiche.
poster-of = Affiche du spectacle { $title }
running-time =
    .minutes = Durée : { $minutes } min
    .hours = Durée : { $hours } h
    .both = Durée : { $hours } h { $minutes } min
choose-date = Choisir une date
dates = Dates et billets
    .months = Aller à un mois
    .none = Aucune date n’est en vente pour le moment.
    .sold-out = Toutes les dates sont complètes.

## A show

other-dates = Toutes les dates et infos
about-show = À propos de cette représentation
show-unknown = Représentation introuvable
    .text = Le lien est peut-être incomplet, ou la vente n’est pas encore ouverte.
show-cancelled = Cette représentation est annulée.
sales-closed = La vente en ligne est terminée. Renseignez-vous au guichet.
sales-open-on = Ouverture des réservations le { $time }.
package-off-sale =
    .closed = Cet abonnement n’est pas vendu en ligne pour le moment. Renseignez-vous au guichet.
    .cancelled = Cet abonnement n’est pas en vente, car une représentation est annulée : { $occasion }.
    .ended = Cet abonnement n’est plus proposé, car la vente est terminée pour { $occasion }.
package-unknown = Cet abonnement est introuvable
    .text = Le lien est peut-être incomplet, ou l’abonnement n’est pas encore en vente.
package = La même place à toutes les dates
    .about = À propos de cet abonnement
    .prices = Tarifs pour une place à toutes les dates
    .map = Le plan indique les places libres à toutes les dates.
    .choose = Choisir des places
    .includes-show = Également en abonnement :
    .no-best-seats =
        { $count ->
            [one] Aucune place de ce type n’est libre à toutes les dates.
           *[other] Nous n’avons pas trouvé { $count } places de ce type côte à côte et libres à toutes les dates.
        } Essayez un autre nombre ou un autre tarif, ou choisissez sur le plan.
access-code = Code d’accès
    .prompt = J’ai un code d’accès
    .use = Utiliser le code
    .accepted = Votre code d’accès est accepté : vous pouvez réserver avant l’ouverture des ventes.
    .unknown = Ce code d’accès n’existe pas ici. Il est peut-être mal saisi, ou destiné à une autre représentation ou à un abonnement.
    .used-up = Ce code d’accès est épuisé.
    .too-early = Votre code d’accès est correct, mais sa prévente commence le { $time }. Nous le gardons en mémoire ici.
    .spent = Le code d’accès qui a servi à réserver vos places pour { $occasion } est épuisé ou a été retiré : rien n’a été commandé.
    .spent-keep = Saisissez un autre code pour garder ces places, ou retirez-les pour réserver le reste.
    .spent-remove = Retirez ces places pour réserver le reste. Vous pourrez ensuite les choisir à nouveau avec un autre code.
    .another = Autre code d’accès
    .kept = Le nouveau code est accepté et vous gardez vos places. Vous pouvez poursuivre votre réservation.
    .remove = Retirer ces places
choose-seats = Choisissez vos places
choose-tickets = Choisissez vos billets
seats-available =
    { $count ->
        [one] { $count } place disponible
       *[other] { $count } places disponibles
    }
seats-all-on-hold = Aucune place n’est libre, mais celles en cours de réservation peuvent se libérer
seats-sold-out = Il n’y a plus de places assises
reconnecting = Reconnexion…
seat-yours = Votre sélection
price-for-staff = (au guichet uniquement)
seats =
    { $count ->
        [one] { $count } place
       *[other] { $count } places
    }
places =
    { $count ->
        [one] { $count } place
       *[other] { $count } places
    }
best-seats = Meilleures places côte à côte
    .quantity = Nombre
    .price = Prix
    .any-price = Tous les prix
    .wheelchair = Avec une place fauteuil roulant
    .find = Trouver les meilleures places
standing = Placement libre
    .quantity = Places en zone { $area }
    .add = Ajouter
    .left =
        { $count ->
            [0] complet
            [one] { $count } place restante
           *[other] { $count } places restantes
        }

## The seat map

map = Plan de salle
    .legend = Légende
    .categories = Mettre une catégorie en évidence
    .select-area = Sélectionner une zone
    .zoom-in = Zoom avant
    .zoom-out = Zoom arrière
    .fit = Salle
    .fit-hall = Afficher toute la salle
    .keys = Flèches pour se déplacer, Entrée pour choisir, N pour la prochaine place libre, Page précédente et Page suivante pour changer de zone, + et − pour zoomer.
    .row-key = Maj+Entrée choisit tout le rang.
map-stage = S C È N E
map-cursor = { $seat }. { $details }.
map-state =
    .available = Disponible
    .selected = Sélectionnée
    .on-hold = Réservée
    .taken = Occupée
    .held = En option
    .sold = Vendue
    .blocked = Bloquée

## The basket

your-tickets = Vos billets
basket-empty = Votre panier est vide. Choisissez vos places : nous vous les gardons le temps du paiement.
reserved = Places réservées
not-reserved = Reste à réserver
just-taken = Vient d’être prise
    .spoken = Désormais indisponible : { $seats }.
remove = Retirer
    .spoken = Retirer { $place }
    .done = Place retirée : { $place }.
ticket-type-for = Tarif pour { $place }
seat-picked =
    Place choisie : { $place }. { $count ->
        [one] { $count } place
       *[other] { $count } places
    } à réserver.
reserve-seats =
    { $count ->
        [one] Réserver { $count } place
       *[other] Réserver { $count } places
    }
total-includes =
    .fees = dont { $fees } de frais
    .donation = dont un don de { $donation }
    .both = dont { $fees } de frais et un don de { $donation }
check-out = Commander
ticket-count =
    { $count ->
        [one] { $count } billet
       *[other] { $count } billets
    }
subscription-count =
    { $count ->
        [one] { $count } abonnement
       *[other] { $count } abonnements
    }
total-for = { $total } pour { $contents }
place-at = { $place } ({ $occasion })
add-show = Ajouter un autre spectacle
subscriptions = Abonnements
date-count =
    { $count ->
        [one] { $count } date
       *[other] { $count } dates
    }
in-subscription = Cette place ({ $place }) fait partie de votre abonnement { $title }. Pour y renoncer à toutes les dates, retirez-la de votre panier.
basket = Votre panier
    .waiting = Dans votre panier : { $contents }
    .open = Voir votre panier
    .lapsed = Le délai de votre panier est écoulé.
    .empty = Vider le panier
    .emptied = Votre panier est vide.
    .finish = Terminer cette réservation
    .currency = Cette vente se fait en { $currency }, et votre panier est en { $other }. Un seul paiement ne peut couvrir les deux : terminez d’abord cette réservation ou videz le panier.
    .full = Votre panier est plein. Terminez la commande, puis réservez le reste.
    .limit =
        { $count ->
            [one] Vous ne pouvez réserver qu’un billet à la fois pour { $occasion }.
           *[other] Vous pouvez réserver jusqu’à { $count } billets à la fois pour { $occasion }.
        }
    .moved = La représentation de { $title } a été déplacée au { $time }.
    .not-again = Nous ne pouvons plus vous proposer { $occasion }.
called-off = Représentation annulée : { $occasion }.
    .withdrawn = { $occasion } n’est plus en vente.
    .unnamed = Une représentation
    .badge = Annulée
    .subscription = Elle fait partie de votre abonnement { $title }, qui ne peut être retiré qu’en entier.
    .remove = Retirer du panier
    .removed = Retiré de votre panier : { $contents }.
    .first = Rien n’a été commandé. Retirez ce qui a été annulé, puis continuez.
    .dropped = Elle ne figure plus dans votre commande, et vous n’avez rien à payer pour elle.
working = Un instant…
    .slow = C’est plus long que d’habitude. Nous essayons toujours.
earlier-order =
    .paid = Votre commande { $reference } est réglée.
    .pending = Votre commande { $reference } est en attente de paiement.
    .part_paid = Votre commande { $reference } est réglée en partie.
    .balance_due = Votre commande { $reference } est confirmée, avec un solde à régler.
    .refunded = Votre commande { $reference } a été remboursée.
    .unsettled = Nous ne savons pas encore si votre commande { $reference } a été réglée.
to-earlier-order =
    .paid = Voir vos billets
    .pending = La régler ou l’annuler
    .part_paid = Régler le solde
    .balance_due = Voir vos billets et payer
    .refunded = Voir le remboursement
    .unsettled = Voir où elle en est

## What came of reserving

got-all = Nous vous avons réservé : { $places }.
got-some = Vous avez obtenu : { $places }.
lost-seats = Quelqu’un a été plus rapide pour : { $seats }.
no-alternatives = Rien d’équivalent n’est libre à proximité.
seat-in-the-way = Cette place ({ $seats }) n’est pas libre pour { $occasion } : vous ne pouvez donc pas l’avoir à toutes les dates.
    .missing = Cette place ({ $seats }) n’existe pas pour { $occasion } : vous ne pouvez donc pas l’avoir à toutes les dates.
take-alternatives = Prendre plutôt : { $seats }
no-best-seats =
    { $count ->
        [one] Il ne reste aucune place de ce type.
       *[other] Nous n’avons pas trouvé { $count } places de ce type côte à côte.
    } Essayez un autre nombre ou un autre prix, ou choisissez sur le plan.
places-in-area =
    { $count ->
        [one] { $count } place
       *[other] { $count } places
    } en zone { $area }
area-short =
    { $count ->
        [0] Il ne reste aucune place en zone { $area }.
       *[other] Vous avez demandé { $wanted } places en zone { $area }, mais il n’en restait pas davantage.
    }
cart-limit =
    { $count ->
        [one] Vous ne pouvez réserver qu’un billet par commande.
       *[other] Vous pouvez réserver jusqu’à { $count } billets par commande.
    }
check-basket = La connexion a été interrompue un instant. Vos billets sont bien ceux affichés ici.
paid-meanwhile = Votre commande était déjà réglée : elle reste donc inchangée. La billetterie peut la modifier pour vous.
time-ran-out = Le délai est écoulé : vos places ont été remises en vente.
try-again-for = Réserver à nouveau : { $places }
total-changed = Le total est désormais de { $now }, au lieu de { $before }.
prices-changed = Les tarifs ont changé depuis l’ouverture de cette page. Merci de vérifier votre total.
date-changed = La représentation a été déplacée au { $time }.
date-changed-of = La représentation de { $title } est déplacée au { $time }.

## Promo codes, the donation and the buyer's details

promo = Code promo
    .prompt = Vous avez un code promo ?
    .apply = Appliquer
    .name = Code { $code }
    .remove = Retirer le code
    .applied = Le code a été appliqué.
    .removed = Le code a été retiré.
    .partly =
        { $count ->
            [one] Il n’est plus valable que pour un billet, et s’applique au plus cher.
           *[other] Il n’est plus valable que pour { $count } billets, et s’applique aux plus chers.
        }
    .shrunk = Le code { $code } ne peut plus s’appliquer à tous vos billets.
    .lost = Le code { $code } n’est plus valable : nous l’avons retiré.
promo-refusal =
    .unknown = Ce code n’existe pas pour cette représentation.
    .used_up = Ce code est épuisé.
    .not_started = Ce code n’est pas encore valable.
    .ended = Ce code a expiré.
    .too_many = Trop de codes ont été essayés. Patientez une minute, puis réessayez.
promo-reach =
    .unknown = Ce code n’existe pour aucun billet de votre panier.
    .only = Il ne réduit le prix que pour { $occasions }.
    .nothing = Il ne réduit aucun prix de votre panier.
    .subscriptions = Les codes promo ne s’appliquent pas aux abonnements.
donation = Don
    .prompt = Don en { $currency } (facultatif)
    .add = Ajouter un don
    .change = Modifier le don
    .remove = Retirer le don
    .added = Merci pour votre don de { $amount }.
    .removed = Votre total ne comprend aucun don.
    .unreadable = Saisissez un montant, par exemple { $example }, ou laissez ce champ vide.
    .too-large = Nous ne pouvons pas accepter un tel montant en ligne. Merci de contacter la billetterie.
    .confirm = Votre don s’élève à { $amount } et vos billets coûtent { $tickets }. Souhaitez-vous bien donner { $amount } ?
    .not-meant = Rien n’a été commandé. Modifiez ou retirez le don, puis continuez.
your-details = Vos coordonnées
buyer-name = Votre nom
    .missing = Indiquez votre nom pour que la billetterie puisse retrouver votre commande.
    .refused = Saisissez votre nom sans caractères spéciaux.
buyer-email = E-mail
    .incomplete = Il manque à cette adresse une terminaison comme .fr : vos billets ne vous parviendraient pas.
    .refused = Saisissez une adresse e-mail, par exemple ada@example.org.
buyer-phone = Téléphone (facultatif)
    .refused = Saisissez un numéro de téléphone en chiffres, ou laissez ce champ vide.
accept-terms = J’accepte les conditions de vente
    .missing = Pour réserver, merci d’accepter les conditions de vente.
    .changed = Les conditions de vente ont changé depuis l’ouverture de cette page. Merci de les lire et de les accepter avant de continuer.
    .read = Lire les conditions de vente
    .privacy = L’utilisation de vos données
new-tab = (s’ouvre dans un nouvel onglet)
ask-for-news = Je souhaite recevoir l’actualité des spectacles
    .named = Je souhaite recevoir vos actualités ({ $venue })
    .hint = Par e-mail. Vous pouvez vous désinscrire à tout moment sur la page de votre commande.
continue-to-payment = Passer au paiement
get-free-tickets = Obtenir vos billets

## An order

order-reference = Commande { $reference }
order-unknown = Ce navigateur ne connaît pas votre commande
    .text = Si vous avez payé, votre commande est bien enregistrée. Utilisez le navigateur avec lequel vous avez réservé. La billetterie peut aussi la retrouver à votre nom.
    .text-with-mail = Si vous avez payé, votre commande est bien enregistrée. Ouvrez le lien reçu par e-mail ou utilisez le navigateur avec lequel vous avez réservé. La billetterie peut aussi la retrouver à votre nom.
    .text-without-storage = Si vous avez payé, votre commande est bien enregistrée. Revenez à l’onglet dans lequel vous avez réservé : vos billets s’y affichent.
link-dead = Ce lien n’ouvre aucune commande
    .text = Il est peut-être incomplet, ou a été remplacé par un lien plus récent. Consultez notre dernier e-mail ou contactez la billetterie.
order-checking = Mise à jour en cours… Cette copie enregistrée de votre commande n’est peut-être plus à jour.
order-offline = La billetterie est injoignable. Voici votre commande telle qu’elle était le { $time }.
order-pending = Vérifiez et payez
    .text = Vos places vous sont réservées jusqu’à la fin du délai.
    .until = Vos places vous sont réservées jusqu’au { $time }. Vous pouvez revenir sur cette page et payer d’ici là.
order-part-paid = Réglez le solde
    .text = Nous avons reçu { $paid }. Le solde de { $due } est à régler avant le { $time }. Vos places restent réservées jusque-là.
    .ask = Pour modifier ou annuler cette commande, contactez la billetterie en indiquant la référence { $reference }.
order-awaited = En attente de votre paiement
    .text = Si vous avez payé, vos billets s’afficheront ici dans un instant. Sinon, vous pouvez retourner à la page de paiement tant que vos places sont réservées.
    .text-late = Le délai de paiement est écoulé. Si vous avez payé, vous recevrez ici vos billets ou, si les places ne sont plus disponibles, un remboursement intégral.
order-paid = Votre réservation est confirmée
    .text = Présentez ces billets à l’entrée, sur votre téléphone ou imprimés.
    .balance = Ils sont valables, et il reste { $amount } à régler.
    .in-full = Il ne reste rien à régler.
    .mail = Une copie est envoyée à { $email }.
order-expired = Cette commande a expiré
    .text = Elle n’a pas été réglée à temps : ses places ont été remises en vente.
    .text-part-paid = Elle n’a pas été entièrement réglée à temps : ses places ont été remises en vente.
order-cancelled = Cette commande a été annulée
    .text = Ses places ne sont plus réservées.
order-changed = Vous avez modifié cette commande
    .text = Ses places se trouvent dans un nouveau panier, et il n’y a rien à régler ici.
    .onward = Accéder à vos billets
order-refunded = Cette commande a été remboursée
    .text = Ses billets ne sont plus valables.
order-called-off = Cette représentation est annulée
    .several = Ces représentations sont annulées
    .text = Nous en sommes désolés.
date-lost =
    Nous en sommes désolés, { $count ->
        [one] cette représentation est annulée
       *[other] ces représentations sont annulées
    } : { $shows }.
    .name = { $title }, le { $time }
    .total = Votre total est ramené à { $total }.
    .rest-kept = Vos autres places vous restent réservées.
    .rest-valid = Vos autres billets restent valables.
    .row = Annulation, montant déduit
    .refund = Votre remboursement à ce titre est de { $amount }, comme indiqué ci-dessous.
date-span = { $count } dates, du { $first } au { $last }
    .one-day =
        { $count ->
            [one] 1 représentation
           *[other] { $count } représentations
        } le { $first }
    .left =
        { $count ->
            [one] Il reste { $count } date sur { $all }
           *[other] Il reste { $count } dates sur { $all }
        }
subscription = Abonnement
    .share = { $price } dans le cadre de { $title }
    .void =
        { $count ->
            [one] 1 date n’est plus valable
           *[other] { $count } dates ne sont plus valables
        }
renewal = Renouvelez votre abonnement
    .text = Nous vous réservons vos places jusqu’au { $time }. Réglez d’ici là pour renouveler, sinon elles seront mises en vente.
    .decline = Je ne souhaite pas renouveler
    .confirm = Libérer vos places pour toutes ces dates ? Elles pourront alors être vendues à quelqu’un d’autre.
    .paid = Votre abonnement est renouvelé
    .declined = Votre abonnement n’a pas été renouvelé
    .declined-text = Cette offre a été refusée ou retirée : vos places ne vous sont plus réservées. En cas d’erreur, contactez la billetterie.
    .lapsed = Le délai de renouvellement est écoulé
    .lapsed-text = Vos places ne vous sont plus réservées. La billetterie peut vous dire si elles sont encore libres.
    .lost = Nous ne pouvons malheureusement plus vous proposer { $seats }. Le guichet vous aidera à choisir d’autres places.
charge-none = Rien ne vous a été débité.
charge-unknown = Nous vérifions auprès de Stripe si vous aviez déjà payé. Si c’est le cas, nous vous rembourserons intégralement.
charge-returned = Votre remboursement s’affichera ci-dessous dès qu’il sera lancé.
owed = Nous avons { $amount } à vous rembourser. Merci de contacter la billetterie.
    .disputed = Un remboursement de { $amount } a été suspendu, car le paiement est contesté. Votre banque pourra vous renseigner.
choose-again = Choisir à nouveau
change-order = Modifier les billets, le code ou les coordonnées

keep-order = Si vous rechargez ou quittez cette page, vous n’y retrouverez pas votre commande.
    .open = Ouvrir la commande dans un autre onglet
payment = Paiement
pay = Payer { $amount }
    .with-stripe = Payer { $amount } avec Stripe
    .resume = Retourner à la page de paiement
    .in-new-tab = Ouvrir la page de paiement
    .keep-tab = La page de paiement s’ouvre dans un nouvel onglet. Gardez cet onglet-ci ouvert : vos billets s’afficheront ici.
    .test = Il s’agit d’un paiement de test : aucune carte n’est nécessaire et rien n’est débité.
    .declined-test = Tester une carte refusée
    .in-person = Réglez au guichet avant la fin du délai, en indiquant la référence { $reference }.
    .balance = Une modification de vos billets laisse une différence à régler. Vous pouvez aussi la régler au guichet, en indiquant la référence { $reference }.
    .balance-awaited = Si vous avez réglé la différence, cette page l’indiquera dans un instant. Sinon, vous pouvez encore le faire.
    .changed = Le montant à régler est désormais de { $now }, au lieu de { $before }.
    .unsure = Nous n’avons pas pu confirmer votre paiement. Vous pouvez réessayer sans risque : rien ne sera débité deux fois.
    .impossible = Cette commande ne peut pas être réglée par carte, et rien ne vous a été débité. Merci de contacter la billetterie.
cancel-order = Annuler cette commande
    .confirm = Annuler cette commande et libérer ses places ?
    .confirm-maybe-paid = Si vous avez déjà payé, patientez : vos billets arrivent. En annulant, vous libérez les places et tout paiement vous est remboursé. Annuler cette commande ?
    .part-paid = Cette commande est déjà réglée en partie : elle n’a donc pas été annulée.

includes-tax = Dont taxes
amount-paid = Réglé
ticket-void = n’est plus valable
balance-due = Reste à régler
refund =
    .made = Remboursé
    .on-its-way = Remboursement en cours
    .to-collect = Remboursement à retirer au guichet
    .to-transfer = Remboursement à venir par virement
    .issued = émis le { $time }
method =
    .cash = Espèces
    .terminal = Carte au guichet
    .transfer = Virement bancaire
    .stripe = En ligne, via Stripe
    .test = Paiement de test
kept =
    .fees = Frais de réservation non remboursés
    .donation = Don non remboursé
in-the-name-of = Titulaire : { $buyer }
tickets = Billets
    .print = Imprimer les billets
    .link = Votre lien vers cette page
    .link-hint = Gardez-le pour vous : toute personne qui l’a peut utiliser ces billets.
    .count =
        { $count ->
            [one] 1 billet
           *[other] { $count } billets
        }
    .past = Dates passées ({ $count })
qr-code = QR code pour { $place }
    .load = Charger le QR code
add-to-calendar = Ajouter à l’agenda
printed =
    .terms = Conditions de vente : { $url }
    .privacy = Confidentialité : { $url }
order-language = Les e-mails concernant cette commande sont envoyés en { $language }.
    .change = Les recevoir en { $language }
consent = Actualités par e-mail
    .given = Vous avez demandé nos actualités le { $date }. Elles sont envoyées à { $email }.
    .not-given = Vous n’avez pas demandé nos actualités lors de cette commande. Si vous les recevez à la suite d’une autre commande, vous pouvez vous désinscrire ici.
    .give = Recevoir les actualités
    .withdraw = Me désinscrire
    .thanks = Merci. Nous vous enverrons nos actualités.
    .withdrawn = Nous ne vous enverrons plus d’actualités. Vous recevrez toujours les e-mails concernant vos commandes.
    .new-address = L’adresse e-mail de cette commande a changé : nous n’avons donc rien fait. Vérifiez l’adresse, puis refaites votre choix.

## Invoices and credit notes

invoices = Factures
invoice-name =
    .invoice = Facture n° { $number }
    .credit_note = Avoir n° { $number }
invoice =
    .print = Imprimer ou enregistrer en PDF
    .as-issued = Voici la facture telle qu’elle a été émise. Les paiements ultérieurs n’y figurent pas.
    .tax-number = N° fiscal : { $number }
    .date = Date
    .order = Commande
    .due-date = Échéance
    .corrects =
        Cet avoir corrige { $count ->
            [one] la facture
           *[other] les factures
        } n° { $numbers }.
    .description = Désignation
    .quantity = Quantité
    .each = Prix unitaire
    .amount = Montant
    .new-price = Changement de prix
    .rate = Taux
    .all-rates = Total
    .net = HT
    .tax = Taxe
    .gross = TTC
    .package = Abonnement : { $title }
    .rounding = La taxe est arrondie pour chaque article.
invoice-line =
    .ticket = Billet
    .fee = Frais de réservation
    .donation = Don
    .adjustment = Ajustement
how-to-pay = Règlement
    .request =
        Merci de régler { $amount } au plus tard le { $date }, en indiquant { $count ->
            [one] le numéro
           *[other] les numéros
        } de facture { $numbers }.
invoice-locked = Ce navigateur ne peut pas ouvrir cette facture
    .text = Ouvrez votre commande avec son lien le plus récent, puis choisissez-y la facture. Si vous travaillez à la billetterie, connectez-vous d’abord.
invoice-unknown = Cette facture est introuvable
    .text = Le lien est peut-être incomplet. La page de la commande présente toutes ses factures et tous ses avoirs.

## The waiting room

room = Salle d’attente
    .badge = Salle d’attente ouverte
    .invite = Entrer
    .enter = Entrer dans la salle d’attente
    .entering = Un instant…
    .again = Refaire la queue
    .back = Retour à la file
    .see = Voir la représentation
    .off = Il n’y a plus de file d’attente
    .opens-in = La vente ouvre dans
    .days =
        { $count ->
            [one] { $count } jour, { $time }
           *[other] { $count } jours, { $time }
        }
    .fair = Toutes les personnes entrées avant l’ouverture ont les mêmes chances : l’ordre est tiré au sort à l’ouverture de la vente. Recharger la page ne sert à rien. Celles qui arrivent plus tard passent après.
    .why = L’accès se fait petit à petit. Entrez pour prendre votre rang au bout de la file.
    .stay = Gardez cette page ouverte : elle vous préviendra quand ce sera votre tour. Votre rang est conservé dans ce navigateur, et recharger la page ne le change pas.
    .behind =
        { $count ->
            [one] { $count } personne attend.
           *[other] { $count } personnes attendent.
        }
    .place = Vous avez reçu le rang { $position }. Personnes déjà admises : { $count }.
    .next = Votre tour est le prochain
    .ahead = Personnes devant vous
    .paused = La billetterie a mis la file en pause, nous ne pouvons donc pas estimer l’attente. Chacun garde son rang.
    .few-left = Il y a plus de personnes devant vous que de billets : il en reste { $count }. Vous risquez de ne pas en obtenir.
    .all-held = Tous les billets restants sont dans le panier d’autres personnes. Certains se libéreront peut-être, ou aucun.
    .turn = Réservez vos billets avant { $time }. Vous aurez ensuite du temps pour payer.
    .turn-with-basket = Réservez vos billets avant { $time }. Ils rejoindront votre panier, qui n’est gardé que jusqu’à { $deadline } : commandez d’ici là.
    .kept = Les places de votre panier restent à vous, et vous pouvez les payer sans faire la queue. La file ne sert qu’à en obtenir d’autres.
    .other-dates = Les places s’afficheront quand ce sera aussi votre tour pour les autres dates.
    .over = Vous pouvez refaire la queue, derrière les personnes qui attendent déjà.
    .bought = Chaque tour vaut pour une commande. Pour d’autres billets, refaites la queue.
    .sold-out = Tous les billets sont vendus. Si certains se libèrent, cette page l’indiquera.
    .too-many = Trop de personnes de cette adresse réseau sont dans la salle d’attente. Une autre connexion, comme les données mobiles, fonctionnerait.
    .offline = La billetterie est injoignable pour le moment. Personne ne perd son rang, et nous continuons d’essayer.
room-phase =
    .early = La salle d’attente est ouverte
    .open = Il y a une salle d’attente
    .entered = Vous participez au tirage
    .drawing = Recherche de votre rang…
    .waiting = Vous êtes dans la file
    .turn = C’est votre tour
    .shopping = Votre attente est terminée
    .over = Votre tour est passé
    .bought = Vous avez utilisé votre tour
    .sold_out = Complet
room-wait =
    .short = Votre tour devrait venir dans moins d’une minute.
    .minutes =
        { $count ->
            [one] Votre tour devrait venir dans une minute environ.
           *[other] Votre tour devrait venir dans { $count } minutes environ.
        }
    .hours = Votre tour devrait venir dans { $count } heures environ.
room-refusal =
    .no-pass = Cette représentation a une salle d’attente. Entrez-y depuis sa page.
    .not-yet = Ce n’est pas encore votre tour.
    .over = Votre tour est passé. Vous pouvez refaire la queue sur la page de la représentation.
    .lapsed = Pour réserver { $occasion }, vous devez refaire la queue.
room-check = Vérifier mon rang
    .working = Votre navigateur refait le tirage…
    .right = Votre rang est exact. La graine correspond à l’empreinte reçue à votre entrée, et votre navigateur trouve lui aussi le rang { $position }.
    .wrong-seed = La vérification a échoué : la graine ne correspond pas à l’empreinte reçue à votre entrée. Conservez les données ci-dessous et prévenez la billetterie.
    .wrong-place = La vérification a échoué : le tirage vous donne le rang { $found }, mais vous avez reçu le rang { $position }. Conservez les données ci-dessous et prévenez la billetterie.
    .unable = Ce navigateur ne peut pas faire la vérification ici, car elle exige une page sécurisée (https). Vous pouvez la faire vous-même avec les données ci-dessous.
    .proves = Une vérification réussie prouve que l’ordre a été fixé par une graine choisie avant votre entrée, et que votre rang est celui que donne le tirage.
    .late = Votre entrée a eu lieu après le tirage : votre rang est donc votre numéro d’entrée.
    .limits = La vérification n’empêche pas une personne d’entrer depuis de nombreuses adresses, et l’exploitant de cette billetterie connaissait la graine à l’avance.
    .seed = Graine
    .hash = Empreinte reçue à votre entrée
    .number = Votre numéro d’entrée
    .drawn = Entrées dans le tirage
    .method = Pour le refaire : l’empreinte est le SHA-256 de la graine. Les entrées du tirage sont classées selon le SHA-256 de « graine:entrées:numéro », du plus petit au plus grand.

## The waiting list, and a show's limits

list = Liste d’attente
list-join =
    .prompt = Rien ne vous convient ? Inscrivez-vous sur la liste d’attente
    .instead = Attendre que des places se libèrent
    .text = Si des places se libèrent et que c’est votre tour, nous vous les gardons un moment et vous écrivons. Rien ne vous oblige à les acheter.
    .quantity = Places côte à côte
    .any-seat = Toute place assise
    .wheelchairs = Dont places fauteuil roulant
    .any-date = Toute date de ce spectacle me convient
    .email = Votre adresse e-mail
    .incomplete = Il manque à cette adresse une terminaison comme .fr : notre e-mail ne lui parviendrait pas.
    .send = M’inscrire sur la liste d’attente
    .sent = Consultez la messagerie de { $email }. Votre inscription ne compte qu’une fois notre lien ouvert et votre demande confirmée.
    .limit = Nous envoyons au plus trois de ces e-mails par jour à une adresse. Si rien n’arrive, regardez dans vos courriers indésirables.
    .closed = Cette représentation n’a plus de liste d’attente. Adressez-vous à la billetterie.
    .too-many = Trop de demandes proviennent de cette adresse réseau, qui ne peut attendre qu’un nombre limité de places. Demandez-en moins, utilisez une autre connexion comme les données mobiles, ou adressez-vous à la billetterie.
list-confirm = Confirmez votre demande
    .text = Votre inscription ne compte qu’une fois confirmée. Si la demande ne vient pas de vous, vous n’avez rien à faire.
    .button = Confirmer
    .limit = Avec les billets que votre adresse e-mail a déjà, cette demande dépasserait cette limite : vous n’êtes donc pas sur la liste.
list-entry = Vous êtes sur la liste
    .any-date = Toute date
    .party =
        { $count ->
            [one] 1 place
           *[other] { $count } places côte à côte
        }
    .wheelchairs =
        { $count ->
            [one] 1 place fauteuil roulant
           *[other] { $count } places fauteuil roulant
        }
    .ahead =
        { $count ->
            [0] Personne n’est devant vous.
            [one] 1 demande précède la vôtre.
           *[other] { $count } demandes précèdent la vôtre.
        }
    .text = Les places qui se libèrent vont à la première demande à laquelle elles conviennent. Nous vous écrirons : vous pouvez fermer cette page.
    .leave = Quitter la liste
    .leave-confirm = Quitter la liste d’attente et y perdre votre rang ?
    .closed = Aucune place ne peut être proposée
list-offer = Nous avons des places pour vous
    .text = Nous les gardons jusqu’au { $time }. Ensuite, elles iront à quelqu’un d’autre.
    .buy = Acheter ces billets
    .decline = Non merci
    .decline-confirm = Renoncer à cette offre ? Ses places iront à quelqu’un d’autre, et vous quitterez la liste d’attente.
    .remove = Renoncer à cette place ({ $place }) ? Vous ne pourrez pas la remettre dans cette offre.
    .apart = Cette offre est une commande à part. Le contenu de votre panier y reste et se paie séparément.
list-taken = Vous avez accepté cette offre
    .text = Si vous avez payé, notre e-mail contient le lien vers vos billets. Sinon, continuez dans le navigateur qui a servi à commander.
list-lapsed = Cette offre a pris fin
    .text = Elle a expiré ou a été abandonnée : nous ne gardons plus ses places, et vous n’êtes plus sur la liste.
    .again = Voir la représentation ou se réinscrire
list-left = Vous avez quitté la liste
    .text = Nous avons supprimé votre demande.
list-gone = Ce lien ne mène à aucune inscription
    .text = Il est peut-être incomplet. Ou bien la demande a été retirée, ou n’a pas été confirmée sous deux jours. Vous pouvez vous réinscrire sur la page de la représentation.
list-first = Ces places venaient de se libérer et sont allées d’abord à la liste d’attente. Veuillez réessayer.
single-seat =
    Votre choix n’est pas réservé, car il laisserait { $count ->
        [one] une place isolée : { $seats }. Ajoutez-la
       *[other] { $count } places isolées : { $seats }. Ajoutez-les
    } ou choisissez-en d’autres.
    .between = Cette place est entre deux des vôtres et resterait isolée. Retirez plutôt une place à l’une des extrémités.
    .at-limit =
        Votre choix n’est pas réservé, car il laisserait { $count ->
            [one] une place isolée
           *[other] { $count } places isolées
        } : { $seats }. En ajouter vous ferait dépasser la limite de billets : choisissez d’autres places.
buyer-limit =
    { $count ->
        [one] Chaque personne a droit à 1 billet, toutes commandes confondues.
       *[other] Chaque personne a droit à { $count } billets au plus, toutes commandes confondues.
    }
    .named =
        { $count ->
            [one] Pour { $occasion }, chaque personne a droit à 1 billet, toutes commandes confondues.
           *[other] Pour { $occasion }, chaque personne a droit à { $count } billets au plus, toutes commandes confondues.
        }
    .passed = Avec les éventuelles commandes précédentes de votre adresse e-mail, celle-ci dépasserait cette limite : rien n’a été commandé. Vos places restent réservées. Si la limite vous en permet encore quelques-unes, retirez les autres. Sinon, adressez-vous à la billetterie.
unpaid-limit = Trop de demandes ou de réservations proviennent de votre réseau. Les personnes d’un même réseau peuvent garder sans payer { $count } des places de cette représentation. Payez celles que vous avez réservées ou réessayez dans quelques minutes.

## Lost tickets

lost = Billets perdus ?
    .text = Saisissez l’adresse e-mail utilisée pour réserver. Nous y enverrons les liens de vos commandes pour les représentations à venir.
    .send = Renvoyer mes billets
    .sent = Si des commandes pour des représentations à venir sont associées à { $email }, un e-mail contenant leurs liens est en route.
    .limit = Nous envoyons au plus trois de ces e-mails par jour à une même adresse. Si vous ne recevez rien, vérifiez vos courriers indésirables, essayez une autre adresse ou contactez la billetterie.
    .no-mail = Nous ne pouvons pas les envoyer par e-mail. Contactez la billetterie, qui peut retrouver votre commande à votre nom.
    .offer = Recevoir mes billets par e-mail

## Mail

mail-hello = Bonjour,
    .named = Bonjour { $name },
mail-link = Voir et imprimer la commande { $reference }
    .pay = Voir et régler la commande { $reference }
mail-order = Commande { $reference }
mail-code = Code : { $code }
mail-lead-in = { $label } :
mail-qr-code = QR code
mail-wheelchair-place = { $place } (place fauteuil roulant)
mail-more-tickets =
    { $count ->
        [one] Un autre billet se trouve
       *[other] { $count } autres billets se trouvent
    } sur la page de la commande.
mail-consent = Vous avez demandé à recevoir nos actualités. Vous pouvez retirer votre accord à tout moment sur la page de la commande.
mail-website = Site web
mail-terms = Conditions de vente
mail-privacy = Confidentialité

# An occasion follows “pour” or “la représentation” in the sentences below. After “de”, a title might need eliding.
mail-occasion = « { $title } » du { $start }
    .at = « { $title } » ({ $venue }) du { $start }
    .and = { $first } et pour { $second }
    .more = { $count } autres dates

mail-tickets =
    { $count ->
        [one] Voici votre billet pour { $occasions }. Présentez-le à l’entrée, sur votre téléphone ou imprimé.
       *[other] Voici vos billets pour { $occasions }. Présentez-les à l’entrée, sur votre téléphone ou imprimés.
    }
    .subject = Vos billets pour { $title }
    .reissued = Les billets de cette commande ont été réédités. N’utilisez que les plus récents.
mail-repriced = Le prix d’un billet a changé.
    .subject = Le prix de vos billets pour { $title } a changé
mail-reminder =
    Nous nous réjouissons de vous accueillir. Voici { $count ->
        [one] votre billet
       *[other] vos { $count } billets
    } pour { $occasion }.
    .subject = Rappel : { $title } le { $start }
mail-links =
    Vous avez demandé vos billets. Voici { $count ->
        [one] votre commande
       *[other] vos { $count } commandes
    } pour les représentations à venir.
    .subject = Vos billets
    .unasked = Si cette demande ne vient pas de vous, vous n’avez rien à faire : ces liens n’ont été envoyés qu’à vous.
mail-list =
    Vous êtes sur la liste d’attente pour { $count ->
        [one] une place
       *[other] { $count } places côte à côte
    } : { $occasion }. Si votre tour vient, nous vous garderons les places et vous écrirons à nouveau.
    .subject = Vous êtes sur la liste d’attente : { $title }
    .any-date = { $title }, à n’importe quelle date
    .link = Voir votre inscription
    .leave = Vous pouvez quitter la liste à tout moment sur cette page.
mail-list-cancelled = Nous sommes désolés : la représentation que vous attendiez est annulée. Il s’agit de { $occasion }.
    .subject = Annulation : { $title }
    .over = Vous n’avez rien payé et n’avez rien à faire.
    .other-dates = Vous gardez votre rang sur la liste d’attente pour les autres dates.
mail-list-confirm =
    Merci de confirmer que vous souhaitez attendre { $count ->
        [one] une place
       *[other] { $count } places côte à côte
    } : { $occasion }.
    .subject = Confirmez votre inscription sur la liste d’attente : { $title }
    .link = Aller à la liste d’attente
    .unasked = Si cette demande ne vient pas de vous, vous n’avez rien à faire : nous l’effaçons après deux jours.
mail-list-offer =
    Bonne nouvelle, nous vous gardons { $count ->
        [one] une place
       *[other] { $count } places
    } : { $occasion }.
    .subject = { $count ->
        [one] Une place s’est libérée
       *[other] Des places se sont libérées
    } : { $title }
    .deadline = L’offre prend fin le { $deadline }.
    .link = { $count ->
        [one] Voir votre place
       *[other] Voir vos places
    }
    .otherwise = Si vous ne souhaitez plus venir, merci de le dire sur cette page : l’offre ira à la personne suivante.
mail-renewal =
    Nous vous réservons { $count ->
        [one] votre place
       *[other] vos places
    } pour « { $title } » : { $seats }. Voici les dates :
    .subject = Renouvelez votre abonnement : { $title }
    .lost = Nous ne pouvons malheureusement plus vous proposer { $seats }. Le guichet vous aidera à choisir d’autres places.
    .otherwise = Si vous ne souhaitez pas renouveler, vous n’avez rien à faire : les places seront alors remises en vente.
mail-invoice = Nous avons établi la facture n° { $number }, de { $total }, pour { $occasions }. Vous pouvez la consulter et l’imprimer sur la page de la commande.
    .subject = Facture n° { $number } pour { $title }
    .how = Vous pouvez aussi régler comme suit, en indiquant le numéro de facture { $number } :
mail-message-reason = Nous vous écrivons parce que vous avez des billets pour { $occasion }.
mail-payment = Nous avons bien reçu { $amount } pour { $occasions }.
    .subject = Votre paiement pour { $title }
    .done = Il ne reste rien à régler.
mail-lapsed =
    .expired = Votre commande pour { $occasions } n’a pas été entièrement réglée à temps. Ses places ne sont plus réservées.
    .cancelled = Votre commande pour { $occasions } a été annulée. Ses places ne sont plus réservées.
mail-unhonoured =
    .subject = Nous remboursons votre paiement pour { $title }
    .too-much = Votre paiement pour { $occasions } dépassait le montant restant dû à sa réception.
    .too-late = Votre paiement pour { $occasions } nous est parvenu alors que nous ne pouvions plus garder vos places.
mail-refund = Nous vous remboursons { $amount } sur votre commande pour { $occasions }.
    .subject = Votre remboursement pour { $title }
mail-waiver = Nous avons réduit le montant que vous avez à régler pour { $occasions }.
    .subject = Montant réduit pour { $title }
mail-voided = Nous avons annulé des billets de votre commande pour { $occasions }.
    .subject = Billets annulés pour { $title }
mail-address = L’adresse e-mail de la commande { $reference }, pour { $occasions }, a été modifiée. Les messages à son sujet n’arriveront plus ici.
    .subject = Votre adresse e-mail pour { $title } a été modifiée
    .advice = Si cette commande est la vôtre et que vous n’avez rien demandé, contactez la billetterie : quelqu’un d’autre a peut-être son lien. La billetterie peut remplacer les billets.
mail-moved = Vos places sont désormais valables pour { $occasion }. La représentation était initialement prévue le { $before }.
    .subject = Changement de date ou d’horaire pour { $title }
    .valid = Vos billets restent valables, sans qu’il soit nécessaire de les réimprimer.
    .unpaid = La commande { $reference } n’est pas encore réglée. Nous gardons vos places jusqu’au { $deadline }.
    .part-paid = La commande { $reference } n’est pas encore entièrement réglée. Nous gardons vos places jusqu’au { $deadline }.
    .advice = Si vous ne pouvez pas venir à ce moment-là, merci de contacter la billetterie.
mail-cancelled = Nous sommes au regret de vous annoncer que la représentation { $occasion } est annulée.
    .subject = Représentation annulée : { $title }
    .no-refund = Il n’y a rien à rembourser.
mail-unaffected = Vos billets pour { $occasions } ne sont pas concernés.
mail-still-valid =
    { $count ->
        [0] La commande ne comporte aucun billet valable.
        [one] Un billet reste valable.
       *[other] { $count } billets restent valables.
    }

mail-price = { $total } ({ $amount } + { $fee } de frais de réservation)
mail-total = Total : { $total }.
    .including = Total : { $total }, dont { $parts }.
    .fees = { $amount } de frais de réservation
    .donation = { $amount } de don
    .tax = { $amount } de taxes
mail-due = Il reste { $amount } à régler. Vos billets sont valables dans l’intervalle.
    .by = Il reste { $amount } à régler avant le { $deadline }. Nous gardons vos places jusque-là.
    .online = Réglez par le lien ci-dessous, ou au guichet en indiquant la référence { $reference }.
    .in-person = Réglez au guichet en indiquant la référence { $reference }.
mail-way =
    .as-paid = Le remboursement de { $amount } se fait sur le moyen de paiement que vous avez utilisé.
    .to-collect = Merci de retirer votre remboursement de { $amount } au guichet.
    .handed-over = Nous vous avons remboursé { $amount } au guichet.
    .to-transfer = Nous vous rembourserons { $amount } par virement. Merci de vous assurer que la billetterie a vos coordonnées bancaires.
    .transferred = Nous vous avons remboursé { $amount } par virement.
    .failed = Un remboursement de { $amount } n’a pas abouti. Merci de contacter la billetterie.
mail-kept =
    .fees = Les frais de réservation, soit { $amount }, ne sont pas remboursés.
    .donation = Votre don de { $amount } nous reste acquis. Merci.
