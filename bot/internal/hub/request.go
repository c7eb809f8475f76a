package hub

import (
	"context"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-github/v60/github"
)

// AllPages is no bound for [EachItem].
const AllPages = math.MaxInt

const pageSize = 100

// Call decodes a reply into a struct of our own. go-github's repository type,
// which a pull request contains, fails on a multi-select custom property.
func Call[Reply any](ctx context.Context, client *github.Client, method, address string, body any) (reply Reply, err error) {
	request, err := client.NewRequest(method, address, body)
	if err == nil {
		_, err = client.Do(ctx, request, &reply)
	}
	return reply, err
}

// EveryPage reads a list to its end, and keeps the items that are wanted.
func EveryPage[Item any](wanted func(Item) bool, page func(github.ListOptions) ([]Item, *github.Response, error)) ([]Item, error) {
	var kept []Item
	for options := (github.ListOptions{PerPage: pageSize}); ; {
		items, response, err := page(options)
		if err != nil {
			return nil, err
		}
		kept = append(kept, slices.DeleteFunc(items, func(item Item) bool { return !wanted(item) })...)
		if response.NextPage <= options.Page {
			return kept, nil
		}
		options.Page = response.NextPage
	}
}

// EachItem visits a list of our own structs, up to its end or a number of pages.
func EachItem[Item any](ctx context.Context, client *github.Client, address string, maxPages int, visit func(Item) error) error {
	separator := "?"
	if strings.Contains(address, "?") {
		separator = "&"
	}
	query := url.Values{"per_page": {strconv.Itoa(pageSize)}}
	for page := 1; page <= maxPages; page++ {
		query.Set("page", strconv.Itoa(page))
		request, err := client.NewRequest(http.MethodGet, address+separator+query.Encode(), nil)
		if err != nil {
			return err
		}
		var items []Item
		response, err := client.Do(ctx, request, &items)
		if err != nil {
			return err
		}
		for _, item := range items {
			if err := visit(item); err != nil {
				return err
			}
		}
		// GitHub refuses a far page of issues that comes without the cursor from its link.
		if response.After != "" {
			query.Set("after", response.After)
		} else if response.NextPage == 0 {
			break
		}
	}
	return nil
}
