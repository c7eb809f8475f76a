package catalogue

import (
	"path"
	"strings"

	"github.com/skillsteward/skillsteward/checks/host"
)

// Format is a family of catalogues and manifests, named for the host that it belongs to.
type Format int

// The formats.
const (
	// Other is that of a host whose reading is not known, such as .codebuddy-plugin. Only its versions are compared.
	Other Format = iota
	Claude
	Codex
	Copilot
	Cursor
	Gemini
	// AgentPlugins is the vendor-neutral plugin.json, known by its $schema.
	AgentPlugins
)

const copilotCLI host.ID = "copilot-cli"

// traits are what a format's host does with a plugin. docs/catalogues.md gives the evidence.
type traits struct {
	name  string
	hosts []host.ID
	// catalogues and manifests are the places that the host tries, in order. The first is its own.
	catalogues, manifests []string
	reach                 reach
	// rootSkill is set if the plugin's own folder may be a skill.
	rootSkill bool
}

const (
	claudeCatalogue = ".claude-plugin/marketplace.json"
	claudeManifest  = ".claude-plugin/plugin.json"
	cursorCatalogue = ".cursor-plugin/marketplace.json"
	cursorManifest  = ".cursor-plugin/plugin.json"
	bareManifest    = "plugin.json"
)

var formats = [...]traits{
	Other: {reach: everywhere, rootSkill: true},
	Claude: {
		name: "Claude Code", hosts: []host.ID{host.ClaudeCode}, rootSkill: true,
		catalogues: []string{claudeCatalogue}, manifests: []string{claudeManifest},
	},
	Codex: {
		name: "Codex", hosts: []host.ID{host.Codex}, reach: everywhere,
		catalogues: []string{".agents/plugins/marketplace.json", claudeCatalogue, cursorCatalogue},
		manifests:  []string{".codex-plugin/plugin.json", claudeManifest, cursorManifest},
	},
	Copilot: {
		name: "Copilot CLI", hosts: []host.ID{copilotCLI}, reach: categories, rootSkill: true,
		catalogues: []string{".github/plugin/marketplace.json", claudeCatalogue},
		manifests:  []string{".github/plugin/plugin.json", claudeManifest},
	},
	// Cursor cannot be run offline, so it gets the benefit of the doubt.
	Cursor: {
		name: "Cursor", hosts: []host.ID{host.Cursor}, reach: everywhere, rootSkill: true,
		catalogues: []string{cursorCatalogue}, manifests: []string{cursorManifest},
	},
	Gemini:       {name: "Gemini CLI", hosts: []host.ID{host.Gemini}, manifests: []string{"gemini-extension.json"}},
	AgentPlugins: {name: "Agent Plugins", hosts: []host.ID{host.Codex, copilotCLI, host.Cursor}},
}

// String is the name of the format's host. It is empty for Other.
func (f Format) String() string { return formats[f].name }

// Hosts are those that a file of this format is written for. Callers must not change the list.
func (f Format) Hosts() []host.ID { return formats[f].hosts }

// classify tells from a path alone whether a file is a catalogue or manifest, and for which folder.
func classify(name string) *File {
	isCatalogue := strings.HasSuffix(name, "marketplace.json")
	if !isCatalogue && !strings.HasSuffix(name, bareManifest) && !strings.HasSuffix(name, "gemini-extension.json") {
		return nil
	}
	for format, t := range formats {
		places := t.manifests
		if isCatalogue {
			places = t.catalogues
		}
		if len(places) > 0 && strings.HasSuffix("/"+name, "/"+places[0]) {
			return &File{Path: name, Format: Format(format), Dir: path.Clean(strings.TrimSuffix(name, places[0])), IsCatalogue: isCatalogue}
		}
	}
	dir, base := path.Dir(name), path.Base(name)
	switch folder := path.Base(dir); {
	case base != bareManifest && base != "marketplace.json":
	case strings.HasPrefix(folder, ".") && strings.HasSuffix(folder, "-plugin"):
		return &File{Path: name, Dir: path.Dir(dir), IsCatalogue: isCatalogue}
	case !isCatalogue:
		return &File{Path: name, Dir: dir}
	}
	return nil
}

// IsManifestPath reports whether a path is that of some host's catalogue or plugin manifest, and no sample.
// A bare plugin.json is not, since many other programs use that name.
func IsManifestPath(name string) bool {
	file := classify(name)
	return file != nil && file.Format != Other && !IsSample(file.Dir)
}
