package hazard

import (
	"slices"
	"strings"
	"testing"
)

const randomRun = "q7Rk2mZp9Lw4" + "Vn8Tb3Hs6Jd1" + "Yc5Gf0Ux7Ne2"

func find(text string) []Hit { return slices.Collect(new(Finder).In(text, 0, len(text))) }

func TestRepeatedPrefixesCostNoAllocationEach(t *testing.T) {
	line := strings.Repeat("ghs_", 5000)
	if allocations := testing.AllocsPerRun(1, func() { find(line) }); allocations > 100 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestATokenStraightAfterAFlagIsFound(t *testing.T) {
	if hits := find("curl -u" + "ghp_" + randomRun + ": https://host"); len(hits) != 1 || hits[0].Kind != Token {
		t.Errorf("got %v", hits)
	}
}
