package report_test

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestFieldsAreWordedByWhatIsKnown(t *testing.T) {
	with := func(front string) fstest.MapFS {
		return fstest.MapFS{"skills/ship/SKILL.md": {Data: []byte("---\nname: ship\ndescription: Ships a build. Use when releasing.\n" + front + "---\n\nShip it.\n")}}
	}
	for _, c := range []struct{ before, after, want, unwanted string }{
		{"", "metadata:\n  audience: all\n", "metadata only, may change behaviour", "changes behaviour"},
		{"", "model: opus\nmetadata:\n  audience: all\n", "metadata only, changes behaviour", "may change"},
		{"role: lead\ntriggers: [a, b]\n", "metadata:\n  role: lead\n  triggers: a, b\n", "moves `role` and `triggers` under `metadata`, unchanged", "none"},
		{"metadata:\n  role: lead\n", "role: lead\n", "moves `role` out of `metadata`, unchanged", "none"},
		{"role: lead\n", "metadata:\n  role: guest\n", "none → `guest`", "moves"},
		{"model: opus\n", "metadata:\n  model: opus\n", "removed; it was `opus`", "moves"},
	} {
		review := compare(t, with(c.before), with(c.after))
		if text := review.Text(false); !strings.Contains(text, c.want) || strings.Contains(text, c.unwanted) || review.IsMetadataOnly() {
			t.Errorf("want %q, no %q and no fast lane in\n%s", c.want, c.unwanted, text)
		}
	}
}
