// Edit a show, hold seats, pay and follow the feed, through a client made by openapi-generator.
// Usage: example URL ADMIN_KEY, against `boxoffice serve --demo`.
package main

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"os"
	"reflect"

	"example/openapi"
)

var (
	api    *openapi.APIClient
	anyone = context.Background()
)

func main() {
	config := openapi.NewConfiguration()
	config.Servers = openapi.ServerConfigurations{{URL: os.Args[1]}}
	api = openapi.NewAPIClient(config)
	admin := as(os.Args[2])
	show := must(api.ShowsAPI.ListShows(anyone).Execute()).Items[3]
	edit(admin, show)
	payment := buy(show)
	viewer := must(api.StaffAPI.CreateKey(admin).NewKey(*openapi.NewNewKey("CRM", openapi.ROLE_VIEWER)).Execute())
	findInFeed(as(viewer.GetKey()), payment)
}

func edit(admin context.Context, show openapi.Show) {
	patch := func(etag string, body openapi.ShowPatch) (*openapi.Show, *http.Response, error) {
		return api.ShowsAPI.EditShow(admin, show.Id).IfMatch(etag).ShowPatch(body).Execute()
	}
	notes := map[string]*string{"crm": openapi.PtrString("42"), "draft": openapi.PtrString("yes")}
	must(patch(show.Etag, openapi.ShowPatch{Metadata: notes}))

	// A second edit with that tag gets a 412, and the show as it now is.
	ours := openapi.ShowPatch{Title: openapi.PtrString("Later Jazz at the Mill")}
	_, response, err := patch(show.Etag, ours)
	var stale *openapi.GenericOpenAPIError
	expect([]any{errors.As(err, &stale), response.StatusCode}, []any{true, 412})
	etag := *stale.Model().(openapi.Problem).Current["etag"]
	edited := must(patch(etag.(string), ours))

	// An edit leaves alone what it does not name, and nil removes one entry.
	expect([]any{edited.Title, edited.Prices}, []any{*ours.Title, show.Prices})
	edited = must(patch(edited.Etag, openapi.ShowPatch{Metadata: map[string]*string{"draft": nil}}))
	expect(edited.GetMetadata(), map[string]string{"crm": "42"})
}

func buy(show openapi.Show) *openapi.Payment {
	openCart := func() *openapi.Cart {
		return must(api.CartsAPI.CreateCart(anyone).CartInput(*openapi.NewCartInput(show.Id)).Execute())
	}
	hold := func(cart *openapi.Cart, seats ...int64) (*openapi.HoldResult, *http.Response, error) {
		return api.CartsAPI.HoldSeats(as(cart.GetToken()), cart.Id).HoldSeats(*openapi.NewHoldSeats(seats)).Execute()
	}

	// A rival has one of our seats: a 207 says which, and offers another.
	must(hold(openCart(), 7))
	cart := openCart()
	partly, response, err := hold(cart, 7, 8)
	expect([]any{must(partly, response, err).Held, response.StatusCode}, []any{[]int64{8}, 207})
	held := must(hold(cart, partly.Alternatives...))

	buyer, details := as(cart.GetToken()), openapi.Checkout{}
	details.SetBuyer(openapi.Buyer{Email: *openapi.NewNullableString(openapi.PtrString("ada@example.org"))})
	checkout := api.OrdersAPI.CheckOut(buyer, cart.Id).IfMatch(held.Cart.Etag).IdempotencyKey(newKey())
	order := must(checkout.Checkout(details).Execute())

	// The same key again is the same payment again.
	card := *openapi.NewPaymentInput(openapi.PAYMENTMETHOD_TEST)
	pay := api.PaymentsAPI.PayOrder(buyer, order.Id).IdempotencyKey(newKey()).PaymentInput(card)
	first := must(pay.Execute())
	again, response, err := pay.Execute()
	expect([]any{must(again, response, err).Id, response.Header.Get("Idempotent-Replayed")}, []any{first.Id, "true"})
	fmt.Println("Go paid for", order.Tickets[0].Label, "and", order.Tickets[1].Label)
	return first
}

// In small pages. A real reader stores `after` with what it has done.
func findInFeed(viewer context.Context, payment *openapi.Payment) {
	request, pages, found := api.EventsAPI.ListEvents(viewer).Limit(3), 0, 0
	for events := must(request.Execute()).Items; len(events) > 0; events = must(request.Execute()).Items {
		for _, event := range events {
			if event.Type == "payment.succeeded" && event.Details.GetPaymentId() == payment.Id {
				found++
			}
			request = request.After(event.Id)
		}
		pages++
	}
	expect([]any{pages > 1, found}, []any{true, 1})
	fmt.Println("Go found its payment in", pages, "pages of events")
}

func as(token string) context.Context {
	return context.WithValue(anyone, openapi.ContextAccessToken, token)
}

func newKey() string {
	key := make([]byte, 16)
	_, err := rand.Read(key)
	return hex.EncodeToString(must(key, nil, err))
}

func must[T any](value T, _ *http.Response, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect(got, wanted any) {
	if !reflect.DeepEqual(got, wanted) {
		panic(fmt.Sprintf("got %v, wanted %v", got, wanted))
	}
}
