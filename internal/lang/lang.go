// Package lang keeps each message in English and Simplified Chinese side by
// side, so that it can live beside the code that says it.
package lang

import (
	"errors"
	"fmt"
	"strings"
)

// The locales that messages exist in.
const (
	English = "en"
	Chinese = "zh"
)

// Text is a message in both languages. The zero Text is empty.
type Text struct {
	en, zh string
	args   []any
}

// T pairs two format strings that take the same arguments. An argument that is
// itself a Text, or an error from Errorf, follows the locale of the whole.
func T(en, zh string, args ...any) Text {
	return Text{en: en, zh: zh, args: args}
}

// Raw is text that reads the same in both languages, such as a product's name.
func Raw(text string) Text {
	return Text{en: "%s", zh: "%s", args: []any{text}}
}

// IsZero reports whether there is nothing to say.
func (t Text) IsZero() bool { return t.en == "" }

// In renders the message. Any locale but Chinese gives English.
func (t Text) In(locale string) string {
	format := t.en
	if locale == Chinese {
		format = t.zh
	}
	args := make([]any, len(t.args))
	for i, arg := range t.args {
		switch arg := arg.(type) {
		case Text:
			args[i] = arg.In(locale)
		case error:
			args[i] = Explain(arg, locale)
		default:
			args[i] = arg
		}
	}
	return fmt.Sprintf(format, args...)
}

type textError struct{ text Text }

// Errorf is T for errors. Errors among the arguments are wrapped; format them with %v.
func Errorf(en, zh string, args ...any) error {
	return &textError{T(en, zh, args...)}
}

func (e *textError) Error() string { return e.text.In(English) }

func (e *textError) Unwrap() []error {
	var causes []error
	for _, arg := range e.text.args {
		if cause, ok := arg.(error); ok {
			causes = append(causes, cause)
		}
	}
	return causes
}

// Explain renders an error in a locale, as far as it came from Errorf.
func Explain(err error, locale string) string {
	var ours *textError
	if !errors.As(err, &ours) {
		return err.Error()
	}
	return strings.Replace(err.Error(), ours.Error(), ours.text.In(locale), 1)
}
