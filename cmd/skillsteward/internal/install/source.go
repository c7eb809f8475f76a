package install

import (
	"cmp"
	"context"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks"
	"github.com/skillsteward/skillsteward/checks/skill"
	"github.com/skillsteward/skillsteward/checks/skill/history"
	"github.com/skillsteward/skillsteward/cmd/skillsteward/internal/workspace"
	"github.com/skillsteward/skillsteward/internal/exit"
	"github.com/skillsteward/skillsteward/internal/git"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/words"
)

// source is a library to install from. today is its newest state.
type source struct {
	name   string
	hosted git.Hosted
	today  *snapshot
	// folder is nil for a URL, and repo outside git.
	folder  *workspace.Workspace
	repo    *git.Repo
	scratch string
	// server is what stands before OWNER/REPO on the host of a URL.
	server string
	// local is the top of the source on this disk, if it is there.
	local string

	config   *checks.Config
	options  skill.Options
	history  *history.History
	byCommit map[string]*snapshot
	pinned   map[[2]string]located
}

// snapshot is a library at a commit, or with no commit as it is on disk.
type snapshot struct {
	*skill.Library
	fsys   fs.FS
	commit string
}

// located is a skill and the state of the library that holds it.
type located struct {
	*skill.Skill
	in *snapshot
}

// openSource takes a git URL, or a folder relative to dir.
func openSource(ctx context.Context, dir, from string) (*source, error) {
	if from = strings.TrimSpace(from); from == "" {
		return nil, exit.BadUsage(lang.Errorf("give --from a folder or a git URL", "请给 --from 指定目录或 git URL"))
	}
	s := &source{today: &snapshot{}, byCommit: map[string]*snapshot{}, pinned: map[[2]string]located{}}
	folder, err := filepath.Abs(workspace.Absolute(dir, from))
	if err != nil {
		return nil, err
	}
	_, headErr := os.Stat(filepath.Join(folder, "HEAD"))
	switch address, isURL := git.ParseAddress(from); {
	case headErr == nil && workspace.IsFolder(filepath.Join(folder, "objects")):
		s.local = folder
		err = s.fetch(ctx, git.LocalAddress(folder))
	case workspace.IsFolder(folder):
		err = s.openFolder(ctx, folder)
	case isURL:
		if parsed, err := url.Parse(from); err == nil && parsed.Scheme == "file" {
			s.local = filepath.FromSlash(parsed.Path)
		}
		err = s.fetch(ctx, address)
	case strings.ContainsAny(from, "@?") || strings.Contains(from, "://"):
		// The text is not repeated, since it may hold a password.
		err = exit.BadUsage(lang.Errorf("the source is neither a folder nor a git URL; give an https, http, ssh, git or file URL without a query, or USER@HOST:PATH",
			"来源既不是目录也不是 git URL；请给出不带查询参数的 https、http、ssh、git 或 file URL，或 USER@HOST:PATH"))
	default:
		err = exit.BadUsage(lang.Errorf("there is no folder %s; give a folder or a whole git URL", "目录 %s 不存在；请给出目录或完整的 git URL", folder))
	}
	if err == nil {
		if s.config, err = checks.ReadConfig(s.today.fsys); err != nil {
			err = lang.Errorf("the source %s has a bad configuration: %v", "来源 %s 的配置有误：%v", s.name, err)
		}
	}
	if err == nil {
		s.today.Library, err = s.config.Load(ctx, s.today.fsys, s.options)
	}
	if err != nil {
		s.close()
		return nil, git.Redact(err)
	}
	return s, nil
}

func (s *source) openFolder(ctx context.Context, folder string) (err error) {
	if s.folder, err = workspace.Open(ctx, folder, nil); err != nil {
		return err
	}
	s.name, s.local = filepath.Join(s.folder.Root, s.folder.Paths[0]), s.folder.Root
	s.today.fsys, s.repo, s.options = s.folder.FS, s.folder.Repo, s.folder.Options(ctx)
	if s.repo != nil {
		s.hosted, s.history = s.repo.Origin(ctx), history.New(s.repo, "HEAD", "")
	}
	return nil
}

func (s *source) fetch(ctx context.Context, address git.Address) (err error) {
	s.name, s.server = address.String(), git.ServerOf(address.Repository())
	if s.scratch, err = os.MkdirTemp("", "skillsteward-"); err != nil {
		return err
	}
	if s.repo, s.today.commit, err = git.OpenAddress(ctx, s.scratch, address); err != nil {
		return lang.Errorf("cannot fetch %s (%v); check the address, the network, and that git has credentials for it",
			"无法获取 %s（%v）；请检查地址、网络，以及 git 是否有相应的凭据", s.name, err)
	}
	s.hosted, s.history = git.ParseHosted(address.Repository()), history.New(s.repo, s.today.commit, "")
	s.options = skill.Options{FolderName: strings.TrimSuffix(path.Base(address.Repository()), ".git"), Owner: s.hosted.Owner}
	s.today.fsys, err = s.repo.Tree(ctx, s.today.commit)
	return err
}

func (s *source) close() {
	if s.repo != nil {
		_ = s.repo.Close() // it only read
	}
	if s.scratch != "" {
		_ = os.RemoveAll(s.scratch) // at worst it stays among the temporary files
	}
}

// is reports whether a recorded skill came from this library, under any of its addresses.
func (s *source) is(entry Entry) bool {
	return strings.TrimSuffix(entry.Source, ".git") == strings.TrimSuffix(s.name, ".git") || entry.Repository != "" && entry.Repository == s.repository()
}

func (s *source) repository() string {
	if s.hosted.Name == "" {
		return ""
	}
	return "https://" + path.Join(s.hosted.Host, s.hosted.Owner, s.hosted.Name)
}

// checkOwner refuses @owner/slug unless the source is known to be that owner's.
func (s *source) checkOwner(owner, slug string) error {
	switch {
	case s.hosted.Owner == "":
		return exit.BadUsage(lang.Errorf("nothing says that %s belongs to `%s`; give that owner's repository, or write `%s` to take this one's",
			"无法确认 %s 属于 `%s`；请给出该所有者的仓库，或写成 `%s` 以安装此来源中的技能", s.name, owner, slug))
	case !strings.EqualFold(owner, s.hosted.Owner):
		return exit.BadUsage(lang.Errorf("%s belongs to `%s`, not to `%s`; give that owner's repository, or write `%s` to take this one's",
			"%s 属于 `%s`，而不是 `%s`；请给出该所有者的仓库，或写成 `%s` 以安装此来源中的技能", s.name, s.hosted.Owner, owner, slug))
	}
	return nil
}

// find takes a slug, category/slug or name, or a path, which can choose a mirror.
func (s *source) find(name string) (*skill.Skill, error) {
	name = path.Clean(filepath.ToSlash(name))
	if owner := s.today.Owner(name); owner != nil && strings.Contains(name, "/") && (owner.Dir == name || owner.Path == name) {
		return owner, nil
	}
	found := s.today.Find(name)
	if s.folder != nil {
		// The folder given chooses among equal slugs and mirrors.
		var inside []*skill.Skill
		for _, main := range found {
			copies := main.Copies()
			if i := slices.IndexFunc(copies, func(c *skill.Skill) bool { return s.folder.Covers(c.Path) }); i >= 0 {
				inside = append(inside, copies[i])
			}
		}
		if len(inside) > 0 {
			found = inside
		}
	}
	var labels []string
	for _, candidate := range found {
		labels = append(labels, candidate.Label)
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return nil, exit.BadUsage(lang.Errorf("several skills are called `%s`; write one of %s", "有多个技能名为 `%s`；请写成以下之一：%s", name, lang.Names(labels, len(labels))))
	case s.today.Unseen(name):
		return nil, exit.BadUsage(lang.Errorf("`%s` is excluded, unreadable or not checked out in %s; run `skillsteward check` there", "%[2]s中的 `%[1]s` 被排除、无法读取或未检出；请在那里运行 `skillsteward check`", name, libraryName(s.name)))
	}
	return nil, NoSuchSkill(s.today.Library, s.name, name)
}

// NoSuchSkill is the error for a name that a library lacks. address is empty for the library here.
func NoSuchSkill(library *skill.Library, address, name string) error {
	slugs, labels := make([]string, len(library.Skills)), map[string]string{}
	for i, s := range library.Skills {
		slugs[i], labels[s.Slug] = s.Slug, cmp.Or(labels[s.Slug], s.Main.Label)
	}
	next := lang.T("check the spelling, or see `skillsteward list`", "请检查拼写，或查看 `skillsteward list`")
	if guess := words.Closest(name, slugs); guess != "" {
		next = lang.T("did you mean `%s`?", "是不是 `%s`？", labels[guess])
	} else if address != "" {
		next = lang.T("check the spelling, or see `skillsteward list --from %s`", "请检查拼写，或查看 `skillsteward list --from %s`", shellWord(address))
	}
	return exit.BadUsage(lang.Errorf("there is no skill `%s` in %s; %s", "%[2]s中没有技能 `%[1]s`；%[3]s", name, libraryName(address), next))
}

// libraryName names a library in a message. Its Chinese is spaced to stand before a character.
func libraryName(address string) lang.Text {
	if address == "" {
		return lang.T("this library", "本技能库")
	}
	return lang.T("%s", "%s ", address)
}
