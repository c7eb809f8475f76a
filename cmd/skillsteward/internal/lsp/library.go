package lsp

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/lang"
)

// library is what is kept from one check to the next. One goroutine uses it.
type library struct {
	options   Options
	workspace *workspace.Workspace
	// first stays open when workspace is replaced, because it holds the sources.
	first      *workspace.Workspace
	sources    sources
	saved      *tree
	diskEvents int
	cache      checks.Cache
	// config is the last valid one. It is kept while its sources stay the same, since cached findings belong to it.
	config        *checks.Config
	configSources string
	// outerConfig is the content of a configuration file that lies outside the tree.
	outerConfig string
}

// analysis is one state of the library and what the checks made of it. It does not change.
type analysis struct {
	*workspace.Checked
	workspace *workspace.Workspace
	tree      *tree
	config    *checks.Config
	// configFault is set while the configuration is invalid, and configFile is the file to blame.
	configFault error
	configFile  string
	buffers     map[string]buffer
	// uris has the URI of each file of the library that is open.
	uris map[string]string
	// shownDir is the editor's name for the folder realDir.
	shownDir, realDir string
}

func (l *library) close() {
	if l.closeLatest(); l.first != nil {
		_ = l.first.Close() // It only read.
	}
}

func (l *library) closeLatest() {
	if l.workspace != l.first {
		_ = l.workspace.Close() // It only read.
	}
}

func (l *library) hasChanged(ctx context.Context) bool {
	if l.saved == nil {
		return workspace.IsFolder(l.options.Dir)
	}
	if l.outerConfig != "" {
		if content, _ := os.ReadFile(l.options.ConfigFile); string(content) != l.outerConfig { // A failure is a change.
			return true
		}
	}
	return !l.saved.isCurrent(ctx)
}

// refresh lists the disk again if there is reason to. Git is asked again too, since what it ignores may have changed.
func (l *library) refresh(ctx context.Context, diskEvents int) error {
	if l.saved != nil && (diskEvents == l.diskEvents || l.saved.isCurrent(ctx)) {
		l.diskEvents = diskEvents
		return nil
	}
	opened, err := workspace.Open(ctx, l.options.Dir, nil)
	if err != nil {
		return err
	}
	if l.closeLatest(); l.first == nil {
		l.first = opened
		l.sources.read = func(source service.Source) (*skill.Library, service.History, error) {
			return opened.Sources().Read(ctx, source)
		}
	}
	l.workspace, l.diskEvents = opened, diskEvents
	l.saved, err = scan(ctx, opened.FS, l.saved)
	return err
}

func (l *library) analyze(ctx context.Context, buffers map[string]buffer) (_ *analysis, err error) {
	unsaved := *l.workspace
	a := &analysis{workspace: &unsaved, tree: l.saved.clone(), buffers: buffers, uris: map[string]string{}}
	if a.shownDir, err = filepath.Abs(l.options.Dir); err != nil {
		return nil, err
	}
	a.realDir, unsaved.FS = workspace.RealPath(a.shownDir), a.tree
	for _, uri := range slices.Sorted(maps.Keys(buffers)) {
		if name, inside := workspace.NameIn(unsaved.Root, buffers[uri].file); inside && l.mayHold(name) {
			a.uris[name] = uri
			l.overlay(a.tree, name, buffers[uri].text)
		}
	}
	a.configFile, a.configFault = l.readConfig(a)
	configName, _ := workspace.NameIn(unsaved.Root, workspace.RealPath(a.configFile))
	a.config, l.sources.isTyping = l.config, a.tree.nodes[configName] != l.saved.nodes[configName]
	a.Checked, err = unsaved.Check(ctx, a.config, checks.Options{Cache: &l.cache, Services: service.Set{Sources: &l.sources}})
	return a, err
}

// mayHold reports whether a path is a file of the library, or would be once saved. What git ignores is on disk but was not listed.
func (l *library) mayHold(name string) bool {
	if n := l.saved.nodes[name]; n != nil {
		return n.Mode().IsRegular()
	}
	for path.Dir(name) != "." && l.saved.nodes[path.Dir(name)] == nil {
		name = path.Dir(name)
	}
	_, isListed := l.saved.folders[path.Dir(name)]
	_, err := os.Lstat(workspace.Absolute(l.workspace.Root, name))
	return isListed && err != nil
}

func (l *library) overlay(t *tree, name, text string) {
	stored, err := fs.ReadFile(l.saved, name)
	if strings.HasPrefix(string(stored), byteOrderMark) && !strings.HasPrefix(text, byteOrderMark) {
		text = byteOrderMark + text
	}
	if err != nil || string(stored) != text {
		t.write(name, text)
	}
}

// recorder notes the content of each file that is read through it.
type recorder struct {
	*tree
	read *strings.Builder
}

func (r recorder) Open(name string) (fs.File, error) {
	content, _ := fs.ReadFile(r.tree, name) // Open reports a failure.
	r.read.WriteString(name + "\x00" + string(content) + "\x00")
	return r.tree.Open(name)
}

// readConfig updates the configuration. While it is half typed the last valid one stays in force.
func (l *library) readConfig(a *analysis) (file string, err error) {
	var sources strings.Builder
	var config *checks.Config
	if file = l.options.ConfigFile; file == "" {
		file = checks.ConfigName
		for _, entry := range a.tree.folders["."] {
			if checks.IsConfigFile(entry.Name()) {
				file = entry.Name()
			}
		}
		file = workspace.Absolute(a.workspace.Root, file)
		config, err = checks.ReadConfig(recorder{a.tree, &sources})
	} else if content, readErr := l.readConfigFile(a); readErr != nil {
		err = lang.Errorf("%v; give --config a file that exists", "%v；请给 --config 指定一个存在的文件", readErr)
	} else {
		sources.Write(content)
		config, err = checks.ParseConfigFor(recorder{a.tree, &sources}, filepath.Base(file), content)
	}
	if l.config == nil || err == nil && sources.String() != l.configSources {
		l.config, l.configSources = cmp.Or(config, &checks.Config{}), sources.String()
		_ = l.config.Override(l.options.Locale, "") // The flag's parser has accepted it.
	}
	return file, err
}

func (l *library) readConfigFile(a *analysis) ([]byte, error) {
	if name, inside := workspace.NameIn(a.workspace.Root, workspace.RealPath(l.options.ConfigFile)); inside && a.tree.nodes[name] != nil {
		return fs.ReadFile(a.tree, name)
	}
	content, err := os.ReadFile(l.options.ConfigFile)
	l.outerConfig = string(content)
	return content, err
}

func (a *analysis) say(text lang.Text) string { return text.In(a.config.Locale) }

// uri names a file of the library as the editor does.
func (a *analysis) uri(name string) string {
	if uri, isOpen := a.uris[name]; isOpen {
		return uri
	}
	file := workspace.Absolute(a.workspace.Root, name)
	if below, inside := workspace.NameIn(a.realDir, file); inside {
		file = workspace.Absolute(a.shownDir, below)
	}
	return uriOf(file)
}

// content is a file as it is stored, or would be once saved.
func (a *analysis) content(name string) (string, error) {
	content, err := fs.ReadFile(a.tree, name)
	return string(content), err
}
