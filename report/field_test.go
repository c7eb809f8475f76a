package report_test

import (
	"fmt"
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

func TestANestedValueIsToldByItsEntries(t *testing.T) {
	with := func(value string) fstest.MapFS {
		tree := fstest.MapFS{}
		addSkill(tree, "ship", "description: Ships.\nplan: "+value)
		return tree
	}
	for _, c := range []struct{ before, after, want string }{
		{"{steps: [{id: a, run: x}]}", "{steps: [{id: a, run: y}, {id: b}]}", "adds `steps.b` (`{\"id\": \"b\"}`); changes `steps.a.run` (`x` → `y`)\n"},
		{"{needs: {env: [A, B]}}", "{needs: {env: [B]}}", "drops `A` in `needs.env`\n"},
		{"{needs: [A]}", "{needs: [A, A]}", "adds `A` in `needs`\n"},
		{"{tools: [a, b]}", "{tools: [b, a]}", "the same items, ordered or written differently\n"},
		{"[{tool: a}, {tool: b}]", "[{tool: b}, {tool: a}, {tool: c}]", "adds `{\"tool\": \"c\"}`; reorders its items\n"},
		{"{args: [a]}", "{args: [a, b, c]}", "adds `b` and `c` in `args`\n"},
		{"{steps: [{id: a}, {id: b, q: 1}]}", "{steps: [{id: a, q: 1, r: 1, s: 1, t: 1, u: 1}, {id: b}, {id: c}]}", "adds `steps.c`; changes `steps.a` and `steps.b`\n"},
		{"{safe: true}", "{safe: 'true'}", "changes `safe` (`true` → `\"true\"`)\n"},
		{"{a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1}", "{a: 2, b: 2, c: 2, d: 2, e: 2, f: 2}", "drops `g`; changes `a`, `b`, `c`, `d`, `e` and `f`\n"},
	} {
		wantAll(t, compare(t, with(c.before), with(c.after)).Text(false), "`plan`: "+c.want)
	}
	const secret = "Zq81LmXw" + "4TtB7nKc" + "P0aVd93RsYe6UhJ2gFo5"
	for _, shape := range []string{"{login: {password: %s}}", "{password: [%s]}", "[{name: ghp_%s, run: x}]"} {
		review := compare(t, with(fmt.Sprintf(shape, "a")), with(fmt.Sprintf(shape, secret)))
		if all := review.Text(false) + fmt.Sprint(review.Changes[0].Fields[0].Added); strings.Contains(all, secret[12:24]) {
			t.Errorf("the secret shows in\n%s", all)
		}
	}
}
