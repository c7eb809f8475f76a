package fix_test

import (
	"testing"

	"github.com/skillsteward/skillsteward/internal/parallel"
)

func TestMain(m *testing.M) {
	parallel.TuneGC() // as the programs do
	m.Run()
}
