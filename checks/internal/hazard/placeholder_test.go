package hazard

import (
	"math/rand/v2"
	"testing"
)

func TestPlaceholdersAreSilent(t *testing.T) {
	for _, value := range []string{
		"ghp_" + "zZ9aB1cD2eF3gH4iJ5kL6mN7oP8qR9sT0uV1",
		"gho_" + "16C7e42F292c6912" + randomRun,
		"sk_live_" + "4eC39HqLyjWDarjt" + randomRun,
		"glpat-" + "my-personal-access-token-1",
		"sk-ant-" + "api03-PASTE-THE-KEY-FROM-THE-CONSOLE-IN-HERE",
	} {
		if hits := find(value); len(hits) > 0 {
			t.Errorf("%s is reported", value)
		}
	}
}

func TestRandomTokensAreRarelyTakenForPlaceholders(t *testing.T) {
	const characters, tokens = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_", 10_000
	random, missed := rand.New(rand.NewPCG(1, 2)), 0
	for range tokens {
		value := []byte("sk-ant-" + "api03-")
		for range 95 {
			value = append(value, characters[random.IntN(len(characters))])
		}
		if len(find(string(value))) == 0 {
			missed++
		}
	}
	if t.Logf("missed %d", missed); missed > tokens/500 {
		t.Fail()
	}
}
