package similar

import "testing"

// Each group starts from a score that one path of the verdict just accepts. Each case then changes what one condition reads.
func TestVerdict(t *testing.T) {
	type change struct {
		name  string
		apply func(*score)
		want  Kind
	}
	specialised := distinction{hasNamed: true, named: 0.5}
	contrast := func(a, b float32) func(*score) { return func(s *score) { s.a.described, s.b.described = a, b } }
	for _, group := range []struct {
		name    string
		base    score
		want    Kind
		changes []change
	}{
		{"same description", score{views: views{description: 0.95, vocabulary: 0.3}}, Copy, []change{
			{"another description", func(s *score) { s.description = 0.85 }, Unlike},
			{"other words", func(s *score) { s.vocabulary = 0.2 }, Unlike},
			{"contrast", contrast(1.5, 0), Unlike},
			{"another language", func(s *score) { s.crossLanguage = true }, Unlike},
		}},
		{"close copy", score{views: views{description: 0.4, emphasis: 0.6}, wording: 0.6, ownWording: 0.6, identity: 0.6, ownPhrases: 2}, Copy, []change{
			{"much longer", func(s *score) { s.identity = 0.4 }, Unlike},
			{"little own wording", func(s *score) { s.ownWording = 0.4 }, Unlike},
			{"one phrase", func(s *score) { s.ownPhrases = 1 }, Unlike},
			{"other emphasis", func(s *score) { s.emphasis = 0.5 }, Unlike},
			{"a shared preamble", func(s *score) { s.description = 0.2 }, Unlike},
			{"no description", func(s *score) { s.description, s.undescribed = 0, true }, Copy},
			{"the whole body", func(s *score) { s.description, s.wording = 0, 1 }, Copy},
			{"contrast both ways", contrast(1.6, 1.6), Unlike},
			{"contrast one way", contrast(3, 1), Copy},
			{"one word in both names", func(s *score) { s.sharesNameWord = true }, Copy},
			{"a word swapped", func(s *score) { s.a.hasNamed, s.b.hasNamed = true, true }, Copy},
			{"a word stressed", func(s *score) { s.a.named = 1 }, Copy},
			{"a word swapped in a series", func(s *score) { s.sharesNameWord, s.a.hasNamed, s.b.hasNamed = true, true, true }, Unlike},
			{"a word added to one name", func(s *score) { s.sharesNameWord, s.a.hasNamed = true, true }, Copy},
			{"a word added to the other", func(s *score) { s.sharesNameWord, s.b.hasNamed = true, true }, Copy},
			{"a word stressed in a series", func(s *score) { s.sharesNameWord, s.b.named = true, 1 }, Unlike},
			{"a word swapped and stressed", func(s *score) { s.a.hasNamed, s.b.hasNamed, s.a.named = true, true, 1 }, Unlike},
			{"specialised", func(s *score) { s.a = specialised }, Copy},
			{"from a template", func(s *score) { s.wording = 0.95 }, Copy},
			{"specialised from a template", func(s *score) { s.wording, s.a = 0.95, specialised }, Unlike},
		}},
		{"one of many", score{views: views{description: 0.4, vocabulary: 0.85}, wording: 0.85, identity: 0.85}, Copy, []change{
			{"more edits", func(s *score) { s.identity = 0.7 }, Unlike},
			{"other words", func(s *score) { s.vocabulary = 0.7 }, Unlike},
			{"contrast", contrast(0.5, 0.5), Unlike},
		}},
		{"rewrite", score{views: views{description: 0.15, headings: 0.3, emphasis: 0.6}, wording: 0.1, ownWording: 0.1, ownPhrases: 6}, Copy, []change{
			{"unrelated descriptions", func(s *score) { s.description = 0.05 }, Unlike},
			{"little wording", func(s *score) { s.ownWording = 0.07 }, Unlike},
			{"few phrases", func(s *score) { s.ownPhrases = 5 }, Unlike},
			{"half of a short skill", func(s *score) { s.wording, s.ownWording, s.ownPhrases = 0.5, 0.5, 2 }, Copy},
			{"one phrase of a short skill", func(s *score) { s.wording, s.ownWording, s.ownPhrases = 0.5, 0.5, 1 }, Unlike},
			{"other emphasis", func(s *score) { s.emphasis = 0.5 }, Unlike},
			{"other headings", func(s *score) { s.headings = 0.2 }, Unlike},
			{"some contrast", contrast(2, 0), Copy},
			{"strong contrast", contrast(0, 2.8), Unlike},
			{"strong contrast under one name", func(s *score) { s.b.described, s.respelled = 2.8, true }, Copy},
			{"some contrast under a template", func(s *score) { s.wording, s.a.described = 0.3, 1 }, Unlike},
			{"one specialised", func(s *score) { s.a = specialised }, Unlike},
			{"the other specialised", func(s *score) { s.b = specialised }, Unlike},
			{"a new word in the name alone", func(s *score) { s.a.hasNamed = true }, Copy},
			{"a filler in the name", func(s *score) { s.a.named = 0.5 }, Copy},
		}},
		{"retranslation", score{views: views{description: 0.4, vocabulary: 0.55}, chinese: true, outline: 0.92, blocks: 8}, Copy, []change{
			{"English", func(s *score) { s.chinese = false }, Unlike},
			{"another outline", func(s *score) { s.outline = 0.85 }, Unlike},
			{"short", func(s *score) { s.blocks = 7 }, Unlike},
			{"other words", func(s *score) { s.vocabulary = 0.45 }, Unlike},
			{"a template", func(s *score) { s.wording = 0.2 }, Unlike},
		}},
		{"translation with the same outline", score{views: views{vocabulary: 0.22}, crossLanguage: true, outline: 0.96, blocks: 15}, Translation, []change{
			{"one language", func(s *score) { s.crossLanguage = false }, Unlike},
			{"another product", func(s *score) { s.a.foreign = true }, Unlike},
			{"another outline", func(s *score) { s.outline = 0.9 }, Unlike},
			{"short", func(s *score) { s.blocks = 14 }, Unlike},
			{"other words", func(s *score) { s.vocabulary = 0.15 }, Unlike},
		}},
		{"translation with a close outline", score{views: views{vocabulary: 0.3, headings: 0.25}, crossLanguage: true, outline: 0.87}, Translation, []change{
			{"another outline", func(s *score) { s.outline = 0.8 }, Unlike},
			{"other words", func(s *score) { s.vocabulary = 0.25 }, Unlike},
			{"other headings", func(s *score) { s.headings = 0.15 }, Unlike},
			{"contrast", contrast(2.4, 2.4), Unlike},
		}},
		{"free translation", score{views: views{description: 0.55, vocabulary: 0.3}, crossLanguage: true, outline: 0.72}, Translation, []change{
			{"another outline", func(s *score) { s.outline = 0.65 }, Unlike},
			{"other words", func(s *score) { s.vocabulary = 0.2 }, Unlike},
			{"another description", func(s *score) { s.description = 0.4 }, Unlike},
			{"another description but the same words", func(s *score) { s.description, s.vocabulary = 0, 0.55 }, Translation},
			{"contrast", contrast(3, 3), Unlike},
		}},
		{"same job", score{views: views{description: 0.25, headings: 0.3, vocabulary: 0.35, emphasis: 0.5}, outline: 0.5, blocks: 10}, SameJob, []change{
			{"another topic", func(s *score) { s.emphasis = 0.1 }, Unlike},
			{"a weak topic across languages", func(s *score) { s.emphasis, s.crossLanguage = 0.1, true }, SameJob},
			{"a weak topic and description across languages", func(s *score) { s.emphasis, s.crossLanguage, s.description = 0.1, true, 0.15 }, Unlike},
			{"other headings", func(s *score) { s.headings = 0.15 }, Unlike},
			{"another description", func(s *score) { s.description = 0.05 }, Unlike},
			{"shared wording", func(s *score) { s.wording = 0.1 }, Unlike},
			{"one outline", func(s *score) { s.outline = 0.7 }, Unlike},
			{"one short outline", func(s *score) { s.outline, s.blocks = 0.7, 9 }, SameJob},
			{"short siblings", func(s *score) { s.outline, s.blocks, s.a.described, s.b.described = 0.7, 9, 2, 2 }, Unlike},
			{"contrast both ways", contrast(2.4, 2.4), Unlike},
			{"strong contrast one way", contrast(0, 3.7), Unlike},
			{"one's product", func(s *score) { s.a.foreign = true }, Unlike},
			{"the other's product", func(s *score) { s.b.foreign = true }, Unlike},
			{"two names", func(s *score) { s.a.named, s.b.named = 0.75, 0.75 }, Unlike},
			{"two tools", func(s *score) { s.a.subject, s.b.subject = 0.9, 0.9 }, Unlike},
		}},
	} {
		for _, c := range append(group.changes, change{"unchanged", func(*score) {}, group.want}) {
			s := group.base
			c.apply(&s)
			if got := s.verdict(); got != c.want {
				t.Errorf("%s, %s: got kind %d, want %d", group.name, c.name, got, c.want)
			}
		}
	}
}
