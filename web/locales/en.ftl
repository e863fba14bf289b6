### The words of the shop, its tickets and its mail. Syntax: https://projectfluent.org/fluent/guide/
### Amounts, dates and lists of seats arrive already written out.

# Its own name; whose dates and numbers to use where a reader names no region; and money in mail.
language = English
    .formats = en-GB
    .money = { $amount } { $currency }

## Every page

box-office = Box office
whats-on = What’s on
see-whats-on = See what’s on
# Names the links at the top of the page, for a screen reader.
site-links = Site
link-races = Races
link-api = API
page-failed = This page did not load
try-again = Try again
forget-orders = Forget my orders here
    .prompt = On a shared computer?
    .confirm = Your orders stay as they are, but you will need their links to see them again. Forget them here?
wheelchair-place = Wheelchair place
total = Total
# "€25 + €1.50 fee", which stands beside or below the price that includes the fee.
price-split = { $price } + { $fee } fee
price-with-split = { $price } ({ $split })
# A row's label. The amount stands in a column of its own, so this need not lead into it.
includes-fees = Includes booking fees of
discount = { $amount } off
time-left = { $time } left
time-until = Until { $time }
last-minute = Less than a minute is left.

# By the API's code. The first five stand in for the codes that are not listed.
refusal =
    .unsure = No answer came, so we cannot tell whether that worked. It is safe to try again.
    .unreachable = The box office could not be reached. Check your connection and try again.
    .busy = The box office is very busy. Wait a moment, then try again.
    .refused = The box office could not do that. Reload the page, or ask at the box office.
    .broken = Something went wrong on this page. Reload it and try again.
    .cart_checked_out = These tickets were ordered in another tab.
    .cart_expired = Your time ran out.
    .forbidden = Only the box office can sell that ticket.
    .not_on_sale = This show is not on sale just now.
    .order_already_paid = This order has been paid.
    .order_cancelled = This order has been changed or cancelled.
    .order_expired = The time to pay has run out.
    .payment_declined = The payment was declined, and you have not been charged. You can try again.
    .payment_in_progress = A payment of this order is under way. Give it a moment, then try again.
    .precondition_failed = Your tickets were changed in another tab. Check them, then continue.
    .provider_unavailable = Stripe, which takes our card payments, is not answering. You have not been charged, and your places are kept until the time runs out. Try again in a moment.
    .rate_limited = Too much has been asked or reserved from your network. Wait a minute, then try again.
    .seats_unavailable = Those places have gone.
    .validation_failed = That is no longer on offer.
    .wrong_state = The box office is keeping this order for you. Ask there to change it.

seats-in-row =
    { $count ->
        [one] seat
       *[other] seats
    } { $numbers }
row-named = row { $row }

## The foot of every page

link-website = Our website
link-terms = Terms
link-privacy = Privacy
link-lost = Lost your tickets?

## The programme

nothing-on = Nothing is on sale at the moment. Please look again soon.
book = Book
price-from = From { $amount }
price-free = Free
# Short labels for one date. "On hold" is in other buyers' baskets.
date-state =
    .available = On sale
    .nearly_full = Nearly full
    .all_held = All on hold
    .sold_out = Sold out
    .not_yet = Not yet on sale
    .closed = Sales closed
may-come-back = Some places may come back.
all-dates =
    { $count ->
        [one] See the date
       *[other] See all { $count } dates
    }
to-production = Details and booking
dates-of = Dates of { $title }
filter = Search the programme
    .words = Search
    .month = Month
    .any-month = Any month
    .found =
        { $count ->
            [0] No dates match. Try other words or another month.
            [one] 1 date matches.
           *[other] { $count } dates match.
        }
your-orders = Your orders
# A link to an order.
title-and-time = { $title }, { $time }
order-status =
    .pending = Waiting for payment
    .part_paid = Part paid
    .paid = Paid
    .balance_due = Booked, with more to pay
    .expired = Expired
    .cancelled = Cancelled
    .refunded = Refunded
    .unsettled = Payment not yet confirmed
    .called_off = Performance cancelled

## A production

production-unknown = We cannot find that production
    .text = The link may be incomplete, or the production may be over.
poster-of = Poster for { $title }
running-time =
    .minutes = Running time: { $minutes } min
    .hours = Running time: { $hours } h
    .both = Running time: { $hours } h { $minutes } min
choose-date = Choose a date
dates = Dates and tickets
    .months = Go to a month
    .none = No dates are on sale at the moment.
    .sold-out = Every date is sold out.

## A show

other-dates = All dates and details
about-show = About this performance
show-unknown = We cannot find that show
    .text = The link may be incomplete, or the show may not be on sale yet.
show-cancelled = This performance has been cancelled.
sales-closed = Online sales have closed. Ask at the box office.
sales-open-on = Booking opens on { $time }.
package-off-sale =
    .closed = This subscription is not sold online just now. Ask at the box office.
    .cancelled = This subscription is not on sale, as { $occasion } has been cancelled.
    .ended = This subscription is no longer on sale, as sales for { $occasion } have closed.
package-unknown = We cannot find that subscription
    .text = The link may be incomplete, or it may not be on sale yet.
package = The same seat on every date
    .about = About this subscription
    .prices = Prices for one seat on all dates
    .map = The map shows the seats that are free on every date.
    .choose = Choose seats
    .includes-show = Also in a subscription:
    .no-best-seats =
        { $count ->
            [one] No such seat is free on every date.
           *[other] We could not find { $count } such seats side by side that are free on every date.
        } Try another number or price, or pick from the map.
access-code = Access code
    .prompt = I have an access code
    .use = Use code
    .accepted = Your access code is accepted, so you can book before sales open.
    .unknown = That access code is not known here. It may be mistyped, or be for another show or a subscription.
    .used-up = That access code has been used up.
    .too-early = Your access code is right, but its presale starts on { $time }. We will remember it here.
    .spent = The access code that reserved your places for { $occasion } has been used up or withdrawn, so nothing has been ordered.
    .spent-keep = Enter another code to keep those places, or remove them to book the rest.
    .spent-remove = Remove those places to book the rest. You can then choose them again with another code.
    .another = Another access code
    .kept = The new code is accepted, and you keep your places. You can go on with your booking.
    .remove = Remove those places
choose-seats = Choose your seats
choose-tickets = Choose your tickets
seats-available =
    { $count ->
        [one] 1 seat available
       *[other] { $count } seats available
    }
seats-all-on-hold = No seats are free, but those on hold may come back
seats-sold-out = Seats are sold out
reconnecting = Reconnecting…
seat-yours = Yours
price-for-staff = (box office only)
seats =
    { $count ->
        [one] 1 seat
       *[other] { $count } seats
    }
places =
    { $count ->
        [one] 1 place
       *[other] { $count } places
    }
best-seats = Best seats together
    .quantity = How many
    .price = Price
    .any-price = Any price
    .wheelchair = With a wheelchair place
    .find = Find best seats
standing = Unnumbered places
    .quantity = Places in { $area }
    .add = Add places
    .left =
        { $count ->
            [0] none left
           *[other] { $count } left
        }

## The seat map

map = Seat map
    .legend = Legend
    .categories = Highlight a category
    .select-area = Select an area
    .zoom-in = Zoom in
    .zoom-out = Zoom out
    .fit = Fit
    .fit-hall = Fit the whole hall
    .keys = Arrow keys move, Enter picks, N finds the next free seat, Page Up and Page Down change section, + and − zoom.
    .row-key = Shift+Enter picks the row.
# Written on the stage itself.
map-stage = S T A G E
# Read out at each seat. The details are its category, price and state.
map-cursor = { $seat }. { $details }.
# The last three are what staff see.
map-state =
    .available = Available
    .selected = Selected
    .on-hold = On hold
    .taken = Taken
    .held = Held
    .sold = Sold
    .blocked = Blocked

## The basket

your-tickets = Your tickets
basket-empty = Nothing chosen yet. Pick your places, and we will keep them while you pay.
reserved = Reserved
not-reserved = Not reserved yet
just-taken = Just taken
    .spoken = Just taken: { $seats }.
remove = Remove
    .spoken = Remove { $place }
    .done = { $place } removed.
ticket-type-for = Ticket type for { $place }
seat-picked =
    { $count ->
        [one] { $place } picked. 1 seat to reserve.
       *[other] { $place } picked. { $count } seats to reserve.
    }
reserve-seats =
    { $count ->
        [one] Reserve 1 seat
       *[other] Reserve { $count } seats
    }
# A line below that total.
total-includes =
    .fees = including { $fees } in fees
    .donation = including a { $donation } donation
    .both = including { $fees } in fees and a { $donation } donation
check-out = Check out
# What a basket holds. They can be joined by "and".
ticket-count =
    { $count ->
        [one] 1 ticket
       *[other] { $count } tickets
    }
subscription-count =
    { $count ->
        [one] 1 subscription
       *[other] { $count } subscriptions
    }
total-for = { $total } for { $contents }
# An occasion is a title with its date, or a package's title.
place-at = { $place } ({ $occasion })
add-show = Add another show
subscriptions = Subscriptions
date-count =
    { $count ->
        [one] 1 date
       *[other] { $count } dates
    }
in-subscription = { $place } is part of your subscription { $title }. To give it up on every date, remove it from your basket.
basket = Your basket
    .waiting = In your basket: { $contents }
    .open = Go to your basket
    .lapsed = The time for your basket ran out.
    .empty = Empty the basket
    .emptied = Your basket is empty.
    .finish = Finish that booking
    .currency = This is sold in { $currency }, and your basket is in { $other }. One payment cannot cover both, so finish that booking or empty the basket first.
    .full = Your basket is full. Check out, then book the rest.
    .limit =
        { $count ->
            [one] You can book 1 ticket at a time for { $occasion }.
           *[other] You can book up to { $count } tickets at a time for { $occasion }.
        }
    .moved = { $title } has been moved to { $time }.
    .not-again = We cannot offer you { $occasion } again.
called-off = { $occasion } has been cancelled.
    .withdrawn = { $occasion } is no longer on offer.
    .unnamed = A performance
    .badge = Cancelled
    .subscription = Your subscription { $title } includes it, and can only be removed as a whole.
    .remove = Remove from basket
    .removed = Removed from your basket: { $contents }.
    .first = Nothing has been ordered. Remove what has been cancelled, then continue.
    .dropped = Your order no longer includes it, and you pay nothing for it.
working = One moment…
    .slow = This is taking longer than usual. We are still trying.
earlier-order =
    .paid = Your order { $reference } is paid.
    .pending = Your order { $reference } is waiting for payment.
    .part_paid = Your order { $reference } is part paid.
    .balance_due = Your order { $reference } is booked, with more to pay.
    .refunded = Your order { $reference } was refunded.
    .unsettled = We have not yet heard whether your order { $reference } was paid.
to-earlier-order =
    .paid = See your tickets
    .pending = Pay or cancel it
    .part_paid = Pay the rest
    .balance_due = See your tickets and pay
    .refunded = See the refund
    .unsettled = See how it stands

## What came of reserving

got-all = Reserved for you: { $places }.
got-some = You have { $places }.
lost-seats = Someone else got { $seats } first.
no-alternatives = Nothing like it is free nearby.
seat-in-the-way = { $seats } is not free for { $occasion }, so you cannot have it on every date.
    .missing = { $seats } does not exist for { $occasion }, so you cannot have it on every date.
take-alternatives = Take { $seats } instead
no-best-seats =
    { $count ->
        [one] No such seat is left.
       *[other] We could not find { $count } such seats side by side.
    } Try another number or price, or pick from the map.
places-in-area =
    { $count ->
        [one] 1 place in { $area }
       *[other] { $count } places in { $area }
    }
area-short =
    { $count ->
        [0] { $area } has no places left.
       *[other] You asked for { $wanted } in { $area }, but no more were left.
    }
cart-limit =
    { $count ->
        [one] You can book 1 ticket at a time.
       *[other] You can book up to { $count } tickets at a time.
    }
check-basket = The answer was lost on its way. Your tickets are as shown here.
paid-meanwhile = Your order had already been paid, so it stays as it was. The box office can change it for you.
time-ran-out = Your time ran out, so your places are back on sale.
try-again-for = Try again for { $places }
total-changed = The total is now { $now }. It was { $before }.
prices-changed = The prices have changed since you opened this page. Please check your total.
date-changed = The performance has been moved to { $time }.
date-changed-of = { $title } has been moved to { $time }.

## Promo codes, the donation and the buyer's details

promo = Promo code
    .prompt = Have a promo code?
    .apply = Apply
    .name = Code { $code }
    .remove = Remove code
    .applied = The code is applied.
    .removed = The code is removed.
    .partly =
        { $count ->
            [one] It has one use left, which goes to the dearest ticket.
           *[other] It has { $count } uses left, which go to the dearest tickets.
        }
    .shrunk = The code { $code } has too few uses left for all your tickets.
    .lost = The code { $code } can no longer be used, so we have taken it off.
promo-refusal =
    .unknown = This show has no such code.
    .used_up = This code has been used up.
    .not_started = This code is not valid yet.
    .ended = This code has expired.
    .too_many = Too many codes have been tried. Wait a minute, then try again.
promo-reach =
    .unknown = There is no such code for anything in your basket.
    .only = It lowers the price only for { $occasions }.
    .nothing = It lowers no price in your basket.
    .subscriptions = Codes do not apply to subscriptions.
donation = Donation
    .prompt = Donation in { $currency } (optional)
    .add = Add donation
    .change = Change donation
    .remove = Remove donation
    .added = Thank you. Your donation is { $amount }.
    .removed = There is no donation in your total.
    .unreadable = Enter an amount such as { $example }, or leave this empty.
    .too-large = That is more than we can take here. Please ask the box office.
    .confirm = Your donation is { $amount }, and your tickets cost { $tickets }. Do you mean to give { $amount }?
    .not-meant = Nothing has been ordered. Change or remove the donation, then continue.
your-details = Your details
buyer-name = Your name
    .missing = Enter your name, so that the box office can find your order.
    .refused = Enter your name in ordinary letters.
buyer-email = Email
    .incomplete = This address has no ending such as .com, so your tickets would not reach it.
    .refused = This must be an email address, such as ada@example.org.
buyer-phone = Phone (optional)
    .refused = Enter a phone number with its digits, or leave this empty.
accept-terms = I accept the terms
    .missing = To book, please accept the terms.
    .changed = The terms are new since you opened this page. Please read and accept them, then continue.
    .read = Read the terms
    .privacy = How we use your details
# Read out after a link.
new-tab = (opens in a new tab)
ask-for-news = Send me news of what’s on
    .named = Send me news from { $venue }
    .hint = By email. You can stop it at any time on your order’s page.
continue-to-payment = Continue to payment
get-free-tickets = Get your tickets

## An order

order-reference = Order { $reference }
order-unknown = This browser does not know your order
    .text = If you have paid, your order is safe. Use the browser that you booked with. The box office can also find it by your name.
    .text-with-mail = If you have paid, your order is safe. Open the link in your email, or use the browser that you booked with. The box office can also find it by your name.
    .text-without-storage = If you have paid, your order is safe. Go back to the tab in which you booked: your tickets appear there.
link-dead = This link does not open an order
    .text = It may have been cut short, or replaced by a newer one. Look for our latest email, or ask the box office.
order-checking = Checking for changes… This is a saved copy of your order, and may be out of date.
order-offline = The box office cannot be reached. This is your order as it was on { $time }.
order-pending = Check and pay
    .text = Your places are kept for you until the time runs out.
    .until = Your places are kept for you until { $time }. You can come back to this page and pay by then.
order-part-paid = Pay the rest
    .text = We have received { $paid }. The remaining { $due } is due by { $time }, and your places are kept until then.
    .ask = To change or cancel this order, ask the box office and quote { $reference }.
order-awaited = Waiting for your payment
    .text = If you have paid, your tickets will appear here in a moment. If not, you can return to the payment page while your places are kept.
    .text-late = The time to pay has run out. If you have paid, you will get your tickets here or, if the places have gone, all your money back.
order-paid = You’re booked
    .text = Show these tickets at the door, on your phone or on paper.
    .balance = They are valid, and { $amount } is still to pay.
    .in-full = Nothing is left to pay.
    .mail = A copy goes to { $email }.
order-expired = This order has expired
    .text = It was not paid in time, so its places went back on sale.
    .text-part-paid = It was not paid in full in time, so its places went back on sale.
order-cancelled = This order was cancelled
    .text = It no longer keeps any places.
order-changed = You changed this order
    .text = Its places went to a new basket, and there is nothing to pay here.
    .onward = Go to your tickets
order-refunded = This order was refunded
    .text = Its tickets are no longer valid.
order-called-off = This performance is cancelled
    .several = These performances are cancelled
    .text = We are sorry.
# One or more of an order's dates. Each of the shows is a name as below.
date-lost =
    We are sorry: { $shows } { $count ->
        [one] has
       *[other] have
    } been cancelled.
    .name = { $title } on { $time }
    .total = Your total has come down to { $total }.
    .rest-kept = Your other places are still kept for you.
    .rest-valid = Your other tickets are still valid.
    .row = Cancelled, so not charged
    .refund = Your refund for that is { $amount }, as shown below.
date-span = { $count } dates, from { $first } to { $last }
    .one-day =
        { $count ->
            [one] 1 performance
           *[other] { $count } performances
        } on { $first }
    .left =
        { $count ->
            [one] { $count } of { $all } dates remains
           *[other] { $count } of { $all } dates remain
        }
# Stands in for the title of a package that is gone.
subscription = Subscription
    .share = { $price } as part of { $title }
    .void =
        { $count ->
            [one] 1 date
           *[other] { $count } dates
        } no longer valid
renewal = Renew your subscription
    .text = We are keeping your seats until { $time }. Pay by then to renew, or they go on sale.
    .decline = I do not want to renew
    .confirm = Give up your seats for all these dates? They can then be sold to someone else.
    .paid = Your subscription is renewed
    .declined = Your subscription was not renewed
    .declined-text = This offer was declined or withdrawn, so we no longer keep your seats. If that was a mistake, ask the box office.
    .lapsed = The time to renew has run out
    .lapsed-text = We no longer keep your seats. The box office can tell you whether they are still free.
    .lost = We are sorry that we cannot offer you { $seats } again. Please ask the box office for others.
charge-none = You have not been charged.
charge-unknown = We are asking Stripe whether you had already paid. If so, you will get all of it back.
charge-returned = Your refund is shown below as soon as it is arranged.
owed = We have { $amount } to return to you. Please ask the box office.
    .disputed = A refund of { $amount } was stopped because the payment is disputed. Your bank can tell you how that stands.
choose-again = Choose again
change-order = Change tickets, code or details

keep-order = Reloading or leaving this page would lose your order.
    .open = Keep it in a tab of its own
payment = Payment
pay = Pay { $amount }
    .with-stripe = Pay { $amount } with Stripe
    .resume = Return to the payment page
    .in-new-tab = Open the payment page
    .keep-tab = The payment page opens in a new tab. Keep this one open: your tickets will appear here.
    .test = This is a test payment: no card is needed and no money moves.
    .declined-test = Try a declined card
    .in-person = Pay at the box office before the time runs out, and quote { $reference }.
    .balance = A change to your tickets has left a difference to pay. The box office can take it too: quote { $reference }.
    .balance-awaited = If you have paid the difference, this page will say so in a moment. If not, you can still pay it.
    .changed = The amount to pay is now { $now }. It was { $before }.
    .unsure = We could not confirm your payment. It is safe to try again: you will not be charged twice.
    .impossible = This order cannot be paid by card, and you have not been charged. Please ask the box office.
cancel-order = Cancel this order
    .confirm = Cancel this order and give up its places?
    .confirm-maybe-paid = If you have already paid, wait: your tickets are on their way. If you cancel, you give up the places and any payment is refunded. Cancel this order?
    .part-paid = Part of this order has been paid, so it was not cancelled.

# A row's label, like includes-fees.
includes-tax = Includes tax of
amount-paid = Paid
ticket-void = no longer valid
balance-due = Still to pay
refund =
    .made = Refunded
    .on-its-way = Refund on its way
    .to-collect = Refund to collect at the box office
    .to-transfer = Refund that we will transfer to you
    .issued = issued { $time }
# Under a payment or a refund.
method =
    .cash = Cash
    .terminal = Card at the box office
    .transfer = Bank transfer
    .stripe = Online, through Stripe
    .test = Test payment
kept =
    .fees = Booking fees not refunded
    .donation = Donation not refunded
in-the-name-of = In the name of { $buyer }
tickets = Tickets
    .print = Print tickets
    .link = Your link to this page
    .link-hint = Keep it to yourself: anyone who has it can use these tickets.
    .count =
        { $count ->
            [one] 1 ticket
           *[other] { $count } tickets
        }
    .past = Past dates ({ $count })
qr-code = QR code for { $place }
    .load = Load the QR code
add-to-calendar = Add to calendar
# On printed tickets, where a link cannot be followed.
printed =
    .terms = Terms: { $url }
    .privacy = Privacy: { $url }
order-language = Emails about this order come in { $language }.
    .change = Send them in { $language }
consent = News by email
    .given = You asked for our news on { $date }. It goes to { $email }.
    .not-given = You have not asked for our news with this order. If you get it through another order, you can stop it here.
    .give = Send me news
    .withdraw = Stop sending me news
    .thanks = Thank you. We will send you our news.
    .withdrawn = We will send you no more news. Mail about your orders still comes.
    .new-address = This order’s email address has changed, so we did nothing. Check the address, then choose again.

## Invoices and credit notes

invoices = Invoices
invoice-name =
    .invoice = Invoice { $number }
    .credit_note = Credit note { $number }
invoice =
    .print = Print or save as PDF
    .as-issued = This is the invoice as it was issued. Later payments are not on it.
    .tax-number = Tax number: { $number }
    .date = Date
    .order = Order
    .due-date = Due by
    .corrects =
        This corrects { $count ->
            [one] invoice
           *[other] invoices
        } { $numbers }.
    .description = Description
    .quantity = Quantity
    .each = Each
    .amount = Amount
    .new-price = Change of price
    .rate = Tax rate
    .all-rates = All
    .net = Net
    .tax = Tax
    .gross = Gross
    .package = Subscription: { $title }
    .rounding = Tax is rounded for each item.
invoice-line =
    .ticket = Ticket
    .fee = Booking fee
    .donation = Donation
    .adjustment = Adjustment
how-to-pay = How to pay
    .request =
        Please pay { $amount } by { $date }, quoting { $count ->
            [one] invoice
           *[other] invoices
        } { $numbers }.
invoice-locked = This browser cannot open that invoice
    .text = Open your order by its latest link, and choose the invoice there. If you work at the box office, sign in first.
invoice-unknown = We cannot find that invoice
    .text = The link may be incomplete. The order’s page lists all its invoices and credit notes.

## The waiting room

room = Waiting room
    .badge = Waiting room open
    .invite = Enter now
    .enter = Enter the waiting room
    .entering = Entering…
    .again = Queue again
    .back = Back to the queue
    .see = See the show
    .off = There is no longer a queue
    .opens-in = Booking opens in
    .days =
        { $count ->
            [one] 1 day, { $time }
           *[other] { $count } days, { $time }
        }
    .fair = Everybody who enters before the start has the same chance: the order is drawn at random when booking opens. Reloading does not help. Later arrivals go behind.
    .why = Buyers are let in a few at a time. Enter to take your place at the back of the queue.
    .stay = Keep this page open, and it will tell you when it is your turn. Your place is kept in this browser, and reloading does not change it.
    .behind =
        { $count ->
            [one] 1 person is waiting.
           *[other] { $count } people are waiting.
        }
    .place = You were given place { $position }. Let in so far: { $count }.
    .next = You are next
    .ahead = People ahead of you
    .paused = The box office has paused the queue, so we cannot say how long it will take. Everybody keeps their place.
    .few-left =
        { $count ->
            [one] More people are ahead of you than there are tickets: 1 is left. You may not get it.
           *[other] More people are ahead of you than there are tickets: { $count } are left. You may not get any.
        }
    .all-held = All the tickets that are left are in other people’s baskets. Some may come back, or none.
    .turn = Reserve your tickets by { $time }. You then have more time to pay.
    .turn-with-basket = Reserve your tickets by { $time }. They join your basket, which is kept only until { $deadline }, so check out by then.
    .kept = The places in your basket are still yours, and you can pay for them without queuing. The queue is only for more.
    .other-dates = The seats appear once it is your turn for the other dates too.
    .over = You can queue again, behind those who are waiting now.
    .bought = Each turn is for one order. For more tickets, queue again.
    .sold-out = Every ticket has been sold. If any come back, this page will say so.
    .too-many = Too many people at this network address are in the waiting room. Another connection, such as mobile data, would work.
    .offline = The box office cannot be reached just now. Nobody loses their place, and we keep trying.
# Headings, by where the buyer stands. Some are also the tab's title.
room-phase =
    .early = The waiting room is open
    .open = There is a waiting room
    .entered = You are in the draw
    .drawing = Finding your place…
    .waiting = You are in the queue
    .turn = It is your turn
    .shopping = You are through the waiting room
    .over = Your turn is over
    .bought = You have used your turn
    .sold_out = Sold out
room-wait =
    .short = Your turn should come in less than a minute.
    .minutes =
        { $count ->
            [one] Your turn should come in about a minute.
           *[other] Your turn should come in about { $count } minutes.
        }
    .hours = Your turn should come in about { $count } hours.
room-refusal =
    .no-pass = This show has a waiting room. Enter it on the show’s page.
    .not-yet = It is not your turn yet.
    .over = Your turn is over. You can queue again on the show’s page.
    .lapsed = To book { $occasion }, you need to queue again.
# The seed is the secret random text that decides the draw. Its hash is its SHA-256.
room-check = Check my place
    .working = Your browser is repeating the draw…
    .right = Your place is right. The seed matches the hash that you were given on entering, and your browser also arrives at place { $position }.
    .wrong-seed = The check failed: the seed does not match the hash that you were given on entering. Keep the figures below and tell the box office.
    .wrong-place = The check failed: the draw gives you place { $found }, but you were given place { $position }. Keep the figures below and tell the box office.
    .unable = This browser cannot do the check here, as it needs a secure (https) page. You can do it yourself with the figures below.
    .proves = A check that passes proves that the order was fixed by a seed chosen before you entered, and that your place is the one the draw gives.
    .late = You entered after the draw, so your place is your entry number.
    .limits = The check cannot stop one person from entering from many addresses, and whoever runs this box office knew the seed beforehand.
    .seed = Seed
    .hash = Hash that you were given on entering
    .number = Your entry number
    .drawn = Entries in the draw
    .method = To repeat it: the hash is the SHA-256 of the seed. Entries in the draw are ranked by the SHA-256 of “seed:entries:number”, lowest first.

## The waiting list, and a show's limits

list = Waiting list
list-join =
    .prompt = Nothing suitable? Join the waiting list
    .instead = Wait for places to come free
    .text = If places come free and it is your turn, we keep them for you for a while and email you. You need not buy them.
    .quantity = Places together
    .any-seat = Any seat
    .wheelchairs = Wheelchair places among them
    .any-date = Any date of this production will do
    .email = Your email address
    .incomplete = This address has no ending such as .com, so our email would not reach it.
    .send = Join the waiting list
    .sent = Check your email at { $email }. You are not on the list until you open our link and confirm.
    .limit = We send at most three such emails to an address in a day. If none comes, look in your spam folder.
    .closed = This show no longer has a waiting list. Ask at the box office.
    .too-many = Too much has been asked from this network address, which can wait for only so many places. Ask for fewer, use another connection such as mobile data, or ask the box office.
list-confirm = Confirm your request
    .text = You are not on the list until you confirm. If it was not you who asked, you need do nothing.
    .button = Confirm
    .limit = With the tickets that your email address already has, this request would go over that, so you are not on the list.
list-entry = You are on the list
    .any-date = Any date
    .party =
        { $count ->
            [one] 1 place
           *[other] { $count } places together
        }
    .wheelchairs =
        { $count ->
            [one] 1 wheelchair place
           *[other] { $count } wheelchair places
        }
    .ahead =
        { $count ->
            [0] Nobody is ahead of you.
            [one] 1 request is ahead of yours.
           *[other] { $count } requests are ahead of yours.
        }
    .text = Places that come free go to the first request that they suit. We will email you, so you can close this page.
    .leave = Leave the list
    .leave-confirm = Leave the waiting list and give up your place in it?
    .closed = No places can be offered
list-offer = We have places for you
    .text = We are keeping them until { $time }. After that they go to someone else.
    .buy = Buy these tickets
    .decline = No thanks
    .decline-confirm = Give up this offer? Its places go to someone else, and you leave the waiting list.
    .remove = Give up { $place }? You cannot put it back into this offer.
    .apart = This offer is an order of its own. What is in your basket stays there, and is paid for separately.
list-taken = You have taken up this offer
    .text = If you have paid, our email has the link to your tickets. If not, go on in the browser that you ordered with.
list-lapsed = This offer has ended
    .text = It ran out or was given up, so we no longer keep its places, and you are no longer on the list.
    .again = See the show, or join again
list-left = You have left the list
    .text = We have deleted your request.
list-gone = We cannot find that request
    .text = It may have been cut short. Or the request was withdrawn, or not confirmed within two days. You can join again on the show’s page.
list-first = Those places had just come free, and went to the waiting list first. Please try again.
single-seat =
    Your choice is not reserved, as it would leave { $count ->
        [one] a seat on its own: { $seats }. Add that seat
       *[other] { $count } seats each on its own: { $seats }. Add those seats
    }, or choose others.
    .between = That seat is between two of yours, and would be left on its own. Remove a seat from either end instead.
    .at-limit =
        Your choice is not reserved, as it would leave { $count ->
            [one] a seat on its own
           *[other] { $count } seats each on its own
        }: { $seats }. Adding to it would take you over the ticket limit, so please choose other seats.
buyer-limit =
    { $count ->
        [one] One buyer can have 1 ticket, counting all their orders.
       *[other] One buyer can have up to { $count } tickets, counting all their orders.
    }
    .named =
        { $count ->
            [one] One buyer can have 1 ticket for { $occasion }, counting all their orders.
           *[other] One buyer can have up to { $count } tickets for { $occasion }, counting all their orders.
        }
    .passed = Together with any earlier orders of your email address, this one would go over that, so nothing has been ordered. Your places are still reserved. If the limit leaves you room for fewer, remove the rest. Otherwise ask the box office.
unpaid-limit = Too much has been asked or reserved from your network. Those who share a network can hold { $count } of this show’s places unpaid. Pay for any that you hold, or try again in a few minutes.

## Lost tickets

lost = Lost your tickets?
    .text = Enter the email address that you booked with. We will send it the links to your orders for shows still to come.
    .send = Send my tickets
    .sent = If { $email } has orders for shows still to come, a mail with their links is on its way.
    .limit = We send at most three such mails to an address in a day. If none comes, look in your spam folder, try another address, or ask the box office.
    .no-mail = We cannot send them by email. Ask the box office, which can find your order by your name.
    .offer = Get my tickets by email

## Mail

mail-hello = Hello,
    .named = Hello { $name },
mail-link = See and print order { $reference }
    .pay = See and pay order { $reference }
mail-order = Order { $reference }
mail-code = Code: { $code }
mail-lead-in = { $label }:
mail-qr-code = QR code
mail-wheelchair-place = { $place } (wheelchair place)
mail-more-tickets =
    { $count ->
        [one] One more ticket is
       *[other] { $count } more tickets are
    } on the order’s page.
mail-consent = You have asked to hear our news. You can withdraw that at any time on the order’s page.
mail-website = Website
mail-terms = Terms
mail-privacy = Privacy

# An occasion follows “for” in the sentences below.
mail-occasion = { $title } on { $start }
    .at = { $title }, { $venue }, on { $start }
    .and = { $first }, and for { $second }
    .more = { $count } more dates

mail-tickets =
    { $count ->
        [one] Here is your ticket for { $occasions }. Show it
       *[other] Here are your tickets for { $occasions }. Show them
    } at the door, on a phone or on paper.
    .subject = Your tickets for { $title }
    .reissued = This order's tickets have been reissued. Use only the newest.
mail-repriced = The price of a ticket has changed.
    .subject = Your tickets for { $title } have a new price
mail-reminder =
    We look forward to seeing you. Here { $count ->
        [one] is your ticket
       *[other] are your { $count } tickets
    } for { $occasion }.
    .subject = Reminder: { $title } on { $start }
mail-links =
    You asked for your tickets. Here { $count ->
        [one] is your order
       *[other] are your { $count } orders
    } for shows still to come.
    .subject = Your tickets
    .unasked = If it was not you who asked, you need do nothing: these links have gone only to you.
mail-list =
    You are on the waiting list for { $count ->
        [one] one place
       *[other] { $count } places together
    } at { $occasion }. If it comes to your turn, we will keep the places for you and write again.
    .subject = You are on the waiting list: { $title }
    .any-date = { $title }, on any date
    .link = See your place
    .leave = You can leave the list on that page at any time.
mail-list-cancelled = We are sorry: the show that you were waiting for has been cancelled. It was { $occasion }.
    .subject = Cancelled: { $title }
    .over = You have paid nothing, and need do nothing.
    .other-dates = You keep your place on the waiting list for the other dates.
mail-list-confirm =
    Please confirm that you want to wait for { $count ->
        [one] one place
       *[other] { $count } places together
    } at { $occasion }.
    .subject = Confirm your place on the waiting list: { $title }
    .link = Go to the waiting list
    .unasked = If it was not you who asked, you need do nothing: we delete the request after two days.
mail-list-offer =
    Good news: we are keeping { $count ->
        [one] a place
       *[other] { $count } places
    } for you at { $occasion }.
    .subject = { $count ->
        [one] A place has
       *[other] Places have
    } come free: { $title }
    .deadline = The offer ends on { $deadline }.
    .link = { $count ->
        [one] See your place
       *[other] See your places
    }
    .otherwise = If you no longer want to come, please say so on that page, and the next person gets the offer.
mail-renewal =
    We are keeping your { $count ->
        [one] seat
       *[other] seats
    } for { $title }: { $seats }. These are the dates:
    .subject = Renew your subscription: { $title }
    .lost = We are sorry that we cannot offer you { $seats } again. Please ask the box office for others.
    .otherwise = If you do not want to renew, you need do nothing: the seats then go on sale.
mail-invoice = We have made out invoice { $number }, of { $total }, for { $occasions }. You can see and print it on the order’s page.
    .subject = Invoice { $number } for { $title }
    .how = You can also pay as follows, quoting invoice { $number }:
mail-message-reason = We are writing because you have tickets for { $occasion }.
mail-payment = We have received { $amount } for { $occasions }.
    .subject = Your payment for { $title }
    .done = Nothing is left to pay.
mail-lapsed =
    .expired = Your order for { $occasions } was not paid in full in time, and keeps no places.
    .cancelled = Your order for { $occasions } has been cancelled, and keeps no places.
mail-unhonoured =
    .subject = We are refunding your payment for { $title }
    .too-much = Your payment for { $occasions } was more than was due by the time it arrived.
    .too-late = Your payment for { $occasions } arrived when we could no longer keep your seats.
mail-refund = You get { $amount } back from your order for { $occasions }.
    .subject = Your refund for { $title }
mail-waiver = We have lowered what you have to pay for { $occasions }.
    .subject = Less to pay for { $title }
mail-voided = We have cancelled tickets of your order for { $occasions }.
    .subject = Cancelled tickets for { $title }
mail-address = The email address of order { $reference }, for { $occasions }, has been changed. Mail about it no longer comes here.
    .subject = Your email address for { $title } was changed
    .advice = If this is your order and you did not ask for that, contact the box office: somebody else may have its link. They can replace the tickets.
mail-moved = Your places are now for { $occasion }. The show was to start on { $before }.
    .subject = { $title } has a new date or time
    .valid = Your tickets stay valid, and need not be printed again.
    .unpaid = Order { $reference } is not paid yet. We keep your seats until { $deadline }.
    .part-paid = Order { $reference } is not paid in full yet. We keep your seats until { $deadline }.
    .advice = If you cannot come then, please contact the box office.
mail-cancelled = We are sorry: { $occasion } has been cancelled.
    .subject = { $title } has been cancelled
    .no-refund = There is nothing to refund.
mail-unaffected = This does not affect your tickets for { $occasions }.
mail-still-valid =
    { $count ->
        [0] The order has no valid tickets.
       *[other] Tickets that are still valid: { $count }.
    }

mail-price = { $total } ({ $amount } + { $fee } booking fee)
mail-total = Total: { $total }.
    .including = Total: { $total }, including { $parts }.
    .fees = { $amount } in booking fees
    .donation = { $amount } as a donation
    .tax = { $amount } tax
mail-due = { $amount } is still to pay. Your tickets are valid meanwhile.
    .by = { $amount } is still to pay by { $deadline }. We keep your places until then.
    .online = Pay by the link below, or at the box office, quoting { $reference }.
    .in-person = Pay at the box office, quoting { $reference }.
mail-way =
    .as-paid = We are refunding { $amount } the way that you paid.
    .to-collect = Please collect your refund of { $amount } at the box office.
    .handed-over = We have refunded { $amount } at the box office.
    .to-transfer = We will refund { $amount } by bank transfer. Please make sure that the box office has your bank details.
    .transferred = We have refunded { $amount } by bank transfer.
    .failed = A refund of { $amount } did not go through. Please contact the box office.
mail-kept =
    .fees = Booking fees of { $amount } are not refunded.
    .donation = Your donation of { $amount } stays with us. Thank you.
