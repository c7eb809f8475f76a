package progress

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/skillsteward/skillsteward/internal/lang"
)

func TestShow(t *testing.T) {
	for name, c := range map[string]struct {
		takes time.Duration
		want  string
	}{
		"a short job prints nothing":      {quietFor - interval/2, ""},
		"a long job is shown, and erased": {quietFor + interval/2, clearLine + "Reading: 1 of 3 (1 s)" + clearLine},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var terminal strings.Builder
				ctx, stop := Show(t.Context(), &terminal, lang.English)
				Begin(ctx, lang.T("Reading", "正在读取"), 3).Step()
				time.Sleep(c.takes) // on synctest's clock
				stop()
				if got := terminal.String(); got != c.want {
					t.Errorf("got %q, want %q", got, c.want)
				}
			})
		})
	}
}
