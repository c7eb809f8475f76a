package app

import (
	"io"
	"log/slog"

	"github.com/skillsteward/skillsteward/internal/plain"
)

// newLog masks secrets in every text, since any may quote a server or a repository.
func newLog(to io.Writer, s settings) *slog.Logger {
	const maxCharacters = 2000
	return slog.New(slog.NewJSONHandler(to, &slog.HandlerOptions{
		Level: s.logLevel,
		ReplaceAttr: func(_ []string, attribute slog.Attr) slog.Attr {
			if err, isError := attribute.Value.Any().(error); isError {
				return slog.String(attribute.Key, plain.Clip(err.Error(), maxCharacters))
			}
			if attribute.Value.Kind() == slog.KindString {
				return slog.String(attribute.Key, plain.Mask(attribute.Value.String()))
			}
			return attribute
		},
	}))
}
