//! Breaks of the books. Most keep the other tables in step, as a fault in the rules would.

use super::Break;

const TICKET: &str =
    "a ticket's lines are its price and fee on its show, and nothing once it is void";
const PART: &str = "no show's part of an order is negative, or has tax on nothing";
const COUNTED: &str = "lines count exactly when their order has been paid";
const CURRENCY: &str = "lines and allocations are in their order's currency";
const BALANCE: &str = "an order's balance is its lines less its money";
const PAID_FOR: &str = "a paid order was paid for, and only a dearer ticket leaves more to pay";
const PAYMENT: &str = "a payment's allocations add up to it, and repeat its method, key and time";
const REFUND: &str = "a refund's allocations add up to it, and repeat its method, key and time";
const MOVE: &str = "money that moves between shows adds up to 0, at each moment and for each desk";
const SETTLED: &str = "on a settled order, each show has the money of its lines";

#[rustfmt::skip]
pub const BREAKS: &[Break] = &[
    ("UPDATE tickets SET amount = amount + 1 WHERE order_id = '{moved}' AND seat_id = 23",
     &[(TICKET, "{moved} ticket ")]),
    ("UPDATE tickets SET booking_fee = 0 WHERE order_id = '{moved}' AND seat_id = 23",
     &[(TICKET, "{moved} ticket ")]),
    ("UPDATE tickets SET booking_fee = 149 WHERE order_id = '{moved}' AND status = 'void'",
     &[(TICKET, "{moved} ticket ")]),
    // A move, and then a refund, that the lines have missed.
    ("DELETE FROM lines WHERE order_id = '{moved}' AND cause = 'move';
      DELETE FROM allocations WHERE kind = 'move'",
     &[(TICKET, "{moved} ticket ")]),
    ("UPDATE lines SET kind = 'adjustment' WHERE order_id = '{moved}' AND cause = 'refund'",
     &[(TICKET, "{moved} ticket ")]),

    ("UPDATE lines SET tax_basis_points = 700 WHERE order_id = '{moved}' AND cause = 'refund'",
     &[(PART, "{moved} {monday}")]),
    ("UPDATE lines SET tax = 1 WHERE cause = 'refund' AND order_id = '{refunded}'",
     &[(PART, "{refunded} {show}")]),
    ("UPDATE lines SET counted_at = NULL WHERE order_id = '{refunded}'",
     &[(COUNTED, "{refunded} line ")]),
    ("UPDATE lines SET counted_at = counted_at - 1 WHERE order_id = '{paid}'",
     &[(COUNTED, "{paid} line ")]),
    ("UPDATE lines SET counted_at = created_at WHERE order_id = '{late}'",
     &[(COUNTED, "{late} line 1"), (BALANCE, "{late}"), (SETTLED, "{late} {show}")]),
    ("UPDATE lines SET currency = 'USD' WHERE order_id = '{paid}'", &[(CURRENCY, "{paid}")]),
    ("UPDATE allocations SET currency = 'USD' WHERE order_id = '{paid}'", &[(CURRENCY, "{paid}")]),
    ("UPDATE orders SET balance = balance + 1 WHERE id = '{pending}'", &[(BALANCE, "{pending}")]),

    // Never paid for; then money that went back with no line to say why.
    ("DELETE FROM payments WHERE order_id = '{stranded}';
      DELETE FROM allocations WHERE order_id = '{stranded}';
      UPDATE orders SET balance = 2500 WHERE id = '{stranded}'",
     &[(PAID_FOR, "{stranded}")]),
    ("UPDATE refunds SET amount = amount + 1 WHERE order_id = '{moved}';
      UPDATE allocations SET amount = amount - 1 WHERE order_id = '{moved}' AND kind = 'refund';
      UPDATE orders SET balance = 1 WHERE id = '{moved}'",
     &[(PAID_FOR, "{moved}")]),
    // Charged twice: in step, and then not.
    ("UPDATE payments SET amount = 5000 WHERE order_id = '{stranded}';
      UPDATE allocations SET amount = 5000 WHERE order_id = '{stranded}';
      UPDATE orders SET balance = -2500 WHERE id = '{stranded}'",
     &[("money beyond an order's lines is refunded", "{stranded}")]),
    ("UPDATE payments SET amount = amount * 2 WHERE order_id = '{paid}'",
     &[(BALANCE, "{paid}"), (PAYMENT, "{paid} pay_")]),
    ("UPDATE payments SET honoured = FALSE WHERE order_id = '{paid}'",
     &[("a payment that its order had no use for is refunded", "pay_")]),
    ("UPDATE payments SET amount = 7500 WHERE order_id = '{pending}';
      UPDATE allocations SET amount = 7500 WHERE order_id = '{pending}';
      UPDATE orders SET balance = -7500 WHERE id = '{pending}'",
     &[("an order that has all its money is not pending", "{pending}")]),
    // As it would be had the order been revived, and then lapsed again unnoticed.
    ("UPDATE refunds SET status = 'failed' WHERE order_id = '{lapsed}';
      UPDATE orders SET balance = -1000 WHERE id = '{lapsed}'",
     &[("a lapsed deposit has its refund or its job", "{lapsed}")]),
    ("UPDATE refunds SET amount = amount + 1 WHERE order_id = '{late}';
      UPDATE allocations SET amount = amount - 1 WHERE order_id = '{late}' AND kind = 'refund';
      UPDATE orders SET balance = 1 WHERE id = '{late}'",
     &[("refunds never exceed their payment", "pay_")]),
    // The order's other refund keeps its job.
    ("DELETE FROM jobs WHERE task ->> 'refund_id' = '{unsent}'",
     &[("an unsent Stripe refund has a job to send it", "{unsent}")]),

    ("UPDATE allocations SET amount = 999 WHERE order_id = '{pending}'", &[(PAYMENT, "{pending} pay_")]),
    ("DELETE FROM allocations WHERE order_id = '{pending}'", &[(PAYMENT, "{pending} pay_")]),
    ("UPDATE allocations SET method = 'cash' WHERE order_id = '{paid}'", &[(PAYMENT, "{paid} pay_")]),
    ("UPDATE allocations SET taken_by = 'Bo' WHERE order_id = '{paid}'", &[(PAYMENT, "{paid} pay_")]),
    ("UPDATE allocations SET counted_at = 0 WHERE order_id = '{paid}'", &[(PAYMENT, "{paid} pay_")]),
    ("UPDATE allocations SET amount = -499 WHERE refund_id = '{unsent}'", &[(REFUND, "{unsent}")]),
    ("DELETE FROM allocations WHERE refund_id = '{unsent}'", &[(REFUND, "{unsent}")]),
    ("UPDATE allocations SET method = 'cash' WHERE refund_id = '{unsent}'", &[(REFUND, "{unsent}")]),
    ("UPDATE allocations SET taken_by = NULL WHERE refund_id = '{unsent}'", &[(REFUND, "{unsent}")]),
    ("UPDATE allocations SET counted_at = 0 WHERE refund_id = '{unsent}'", &[(REFUND, "{unsent}")]),
    ("UPDATE allocations SET counted_at = 0 WHERE kind = 'move' AND amount > 0", &[(MOVE, "{moved}")]),
    ("UPDATE allocations SET amount = amount + 1 WHERE kind = 'move' AND amount > 0",
     &[(MOVE, "{moved}"), (SETTLED, "{moved} {thursday}")]),
    ("DELETE FROM allocations WHERE kind = 'move'", &[(SETTLED, "{moved} show_")]),
];
