package staged

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteChangesNothing(t *testing.T) {
	for _, disturbed := range []string{"a.md", "z.md"} {
		t.Run(disturbed, func(t *testing.T) {
			folder := t.TempDir()
			want := map[string]string{"a.md": "old"}
			save := func() {
				for name, content := range want {
					if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
						t.Fatal(err)
					}
				}
			}
			save()
			tree := New(os.DirFS(folder))
			if err := tree.Edit("a.md", func(string) (string, error) { return "new", nil }); err != nil {
				t.Fatal(err)
			}
			tree.Add("b/c/new.md", "new")
			tree.Add("z.md", "new")
			want[disturbed] = "someone else's"
			save()
			if err := tree.Write(folder); err == nil {
				t.Error("it wrote over another's change")
			}
			if entries, _ := os.ReadDir(folder); len(entries) != len(want) {
				t.Errorf("the folder holds %v", entries)
			}
			for name, content := range want {
				if got, _ := os.ReadFile(filepath.Join(folder, name)); string(got) != content {
					t.Errorf("%s holds %q, want %q", name, got, content)
				}
			}
		})
	}
}
