package lang

import "strings"

// List joins items as a sentence would: "a, b and c".
func List(items ...Text) Text { return join(items, "、") }

// Predicates lists what something does. In Chinese, the comma of lists would run them together with the lists inside them.
func Predicates(items ...Text) Text { return join(items, "，") }

func join(items []Text, chineseComma string) Text {
	switch len(items) {
	case 0:
		return Text{}
	case 1:
		return items[0]
	}
	args := make([]any, len(items))
	for i, item := range items {
		args[i] = item
	}
	return Text{
		en:   strings.Repeat("%s, ", len(items)-2) + "%s and %s",
		zh:   strings.Repeat("%s"+chineseComma, len(items)-1) + "%s",
		args: args,
	}
}

// Names lists up to maxShown names in backticks, and counts the rest.
func Names(names []string, maxShown int) Text {
	shown := names
	// "and 1 more" would take as much room as the name it hides.
	if len(names) > maxShown+1 {
		shown = names[:maxShown]
	}
	items := make([]Text, 0, len(shown)+1)
	for _, name := range shown {
		items = append(items, Raw("`"+name+"`"))
	}
	if hidden := len(names) - len(shown); hidden > 0 {
		// Chinese gives the total instead, and joins it with no comma.
		withRest := List(append(items, T("%d more", "另外 %d 个", hidden))...)
		return Text{en: "%[1]s", zh: "%[2]s 等 %[3]d 个", args: []any{withRest, List(items...), len(names)}}
	}
	return List(items...)
}

// Count says how many of a thing there are. Each form takes the number as %d.
func Count(n int, one, many, zh string) Text {
	if n == 1 {
		return Text{en: one, zh: zh, args: []any{n}}
	}
	return Text{en: many, zh: zh, args: []any{n}}
}
