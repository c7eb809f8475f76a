package git_test

import (
	"slices"
	"testing"
)

func TestMerge(t *testing.T) {
	const middle = "\nsome lines\nthat stay the same\nso that git\nsees a rename\n"
	for name, test := range map[string]struct {
		start, base, head, want files
		conflicts               []string
	}{
		"separate edits": {
			start: files{"a": "1" + middle + "2"},
			base:  files{"a": "base" + middle + "2", "b": "b"},
			head:  files{"a": "1" + middle + "head", "c": "c"},
			want:  files{"a": "base" + middle + "head", "b": "b", "c": "c"},
		},
		"one line edited twice": {
			start: files{"a": "1"}, base: files{"a": "base", "b": "b"}, head: files{"a": "head"},
			want: files{"a": "head", "b": "b"}, conflicts: []string{"a"},
		},
		"the head deletes what the base edits": {
			start: files{"d/a": "1", "b": "b"}, base: files{"d/a": "base"}, head: files{"d/a": gone},
			want: files{"b": "b"}, conflicts: []string{"d/a"},
		},
		"the base deletes what the head edits": {
			start: files{"a": "1"}, base: files{"a": gone}, head: files{"a": "head"},
			want: files{"a": "head"}, conflicts: []string{"a"},
		},
		"the head's file meets a folder": {
			base: files{"a/b": "base"}, head: files{"a": "head"},
			want: files{"a": "head"}, conflicts: []string{"a"},
		},
		"the head's folder meets a file": {
			base: files{"a": "base"}, head: files{"a/b": "head"},
			want: files{"a/b": "head"}, conflicts: []string{"a"},
		},
		"the head's link meets a file": {
			base: files{"a": "base"}, head: files{"a": "-> b"},
			want: files{"a": "-> b"}, conflicts: []string{"a"},
		},
		"the base renames a file in conflict": {
			start: files{"old": "1" + middle}, base: files{"old": gone, "new": "base" + middle}, head: files{"old": "head" + middle},
			want: files{"new": "head" + middle}, conflicts: []string{"new"},
		},
		"both rename": {
			start: files{"old": middle}, base: files{"old": gone, "base": middle}, head: files{"old": gone, "head": middle},
			want: files{"head": middle}, conflicts: []string{"base", "head", "old"},
		},
		"the head adds to a folder that the base renames": {
			start: files{"old/a": middle}, base: files{"old": gone, "new/a": middle}, head: files{"old/b": "b"},
			want: files{"new/a": middle, "old/b": "b"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.diverge(test.start, test.base, test.head)
			after, conflicts, err := f.open().Merge(t.Context(), "main", "topic")
			check(t, err)
			wantFiles(t, after, test.want)
			if !slices.Equal(conflicts, test.conflicts) {
				t.Errorf("got conflicts %q, want %q", conflicts, test.conflicts)
			}
		})
	}
}

func TestMergeOfADescendantIsItsOwnTree(t *testing.T) {
	f := newFixture(t)
	base := f.commit(files{"a": "1"})
	head := f.commit(files{"a": "2"})
	after, conflicts, err := f.open().Merge(t.Context(), base, head)
	check(t, err)
	wantFiles(t, after, files{"a": "2"})
	if len(conflicts) > 0 {
		t.Errorf("got conflicts %q", conflicts)
	}
}
