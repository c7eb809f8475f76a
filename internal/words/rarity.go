package words

import (
	"math"
	"sync"
)

// Words that any text has, and those that any skill has. A small library has too few texts to show that.
const fillers = `a about after all also always an and any are as at be because been before being between both but by can could
did do does doing don each either else etc even every for from had has have he her here his how i if in instead into is it its
just let like ll may me might more most must my never no not now of off on once one only onto or other our out over own per re
s same shall she should since so some still such t than that the their them then there these they this those through to too
under until up upon us ve very via was we were what when whenever where whether which while who why will with within without
would yet you your e g ie vs
use used using skill user ask want need say mention trigger invoke help provide include including make get new
step example overview note md 0 1 2 3 4 5 6 7 8 9`

// Words that skills on any subject share.
const staples = `action add agent analysis api app application apply approach available avoid base best build call case change
check clear code command common complete config configuration content context core correct create current data default define
description detail develop directory document documentation ensure error existing field file find first fix follow format
function generate good guide guideline handle implement information input instruction issue item keep key language level line list
management message method model multiple name next number option output path pattern phase practice principle problem process project
quality quick read reference related report request require requirement result return rule run section set setup should show
simple source specific standard start state status strategy structure summary support system task template test text time tool
true false type update usage value verify version work workflow write`

// Words of general advice on making software, besides the staples.
const commonplaces = `analyze approve behavior browser bug class clean commit component confirm consider coverage design edge end e2e
exist fail failure feature feedback finish gather goal green identify improve integration iterate load measure minimal module monitor page
pass performance plan present problem recommend recommendation red refactor repeat review scope security service solution suggest
team understand unit validate`

func setOf(text string) func() map[Term]bool {
	return sync.OnceValue(func() map[Term]bool {
		set := map[Term]bool{}
		for _, term := range Of(text) {
			set[term] = true
		}
		return set
	})
}

var fillerTerms, stapleTerms, commonplaceTerms = setOf(fillers), setOf(staples), setOf(commonplaces)

// IsFiller reports whether a term says nothing about what a skill is for.
func (t Term) IsFiller() bool { return fillerTerms()[t] }

// IsStaple reports whether skills on any subject have the term.
func (t Term) IsStaple() bool { return stapleTerms()[t] }

// IsGeneric reports whether a term could stand in advice on any software project.
func (t Term) IsGeneric() bool { return t.IsStaple() || commonplaceTerms()[t] }

// Rarity is the inverse document frequency of a term that some of a library's texts have, and zero for a filler.
// It adds imagined texts, half of them with every staple, so that a library of two weighs words like a large one.
func (t Term) Rarity(having, texts int) float32 {
	const imagined = 20
	if t.IsFiller() {
		return 0
	}
	// A word of one text alone would otherwise outweigh every word that can match.
	having = max(having, 2)
	if t.IsStaple() {
		having += imagined / 2
	}
	return float32(math.Log(float64(texts+imagined) / float64(having)))
}
