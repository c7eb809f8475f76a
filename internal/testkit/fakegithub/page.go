package fakegithub

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	defaultPerPage = 30
	maxPerPage     = 100
)

// list answers with the requested page of items.
func list[T any](c *call, items []T) response {
	return paged(c, items, func(page []T) any { return page })
}

// paged is list for replies that wrap their page in an object.
func paged[T any](c *call, items []T, wrap func(page []T) any) response {
	// GitHub lowers an excessive per_page silently, so a client that takes a short
	// page for the last one loses the rest.
	size := min(c.positive("per_page", defaultPerPage), maxPerPage)
	last := max(1, (len(items)+size-1)/size)
	number := min(c.positive("page", 1), last+1)
	start, end := min((number-1)*size, len(items)), min(number*size, len(items))
	reply := ok(wrap(append([]T{}, items[start:end]...)))

	var links []string
	if number > 1 {
		links = append(links, c.link(number-1, "prev"), c.link(1, "first"))
	}
	if number < last {
		links = append(links, c.link(number+1, "next"), c.link(last, "last"))
	}
	if links != nil {
		reply.header.Set("Link", strings.Join(links, ", "))
	}
	return reply
}

func (c *call) link(page int, rel string) string {
	return c.linkWith("page", strconv.Itoa(page), rel)
}

func (c *call) linkWith(parameter, value, rel string) string {
	query := c.raw.URL.Query()
	query.Set(parameter, value)
	return fmt.Sprintf("<%s%s?%s>; rel=%q", c.server.URL, c.raw.URL.EscapedPath(), query.Encode(), rel)
}

func (c *call) positive(name string, fallback int) int {
	if n, err := strconv.Atoi(c.Query.Get(name)); err == nil && n > 0 {
		return n
	}
	return fallback
}
