package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillsteward/skillsteward/checks/service"
	"github.com/skillsteward/skillsteward/internal/lang"
	"github.com/skillsteward/skillsteward/internal/lazy"
	"github.com/skillsteward/skillsteward/internal/plain"
)

var (
	ownerForm  = lazy.Regexp(`^[\pL\pN_][\pL\pN_.-]*$`)
	sourceForm = lazy.Regexp(`^(\w[\w-]*)/(\.?[\w-][\w.-]*?)(?:\.git)?(?:@(\w[\w./+-]*))?$`)
)

// sourceOwner is the owner in @owner/slug, in lower case.
type sourceOwner string

func (o *sourceOwner) UnmarshalText(text []byte) error {
	if *o = sourceOwner(strings.ToLower(strings.TrimPrefix(string(text), "@"))); !ownerForm.MatchString(string(*o)) {
		return lang.Errorf("%s is no owner; write what stands for `owner` in `@owner/slug`", "%s 不是所有者；请填写 `@owner/slug` 中 `owner` 的部分", plain.Code(string(text)))
	}
	return nil
}

// sourceName is OWNER/REPO or OWNER/REPO@REF. A URL could send a token to another host.
type sourceName string

func (s *sourceName) UnmarshalText(text []byte) error {
	if *s = sourceName(text); !sourceForm.MatchString(string(text)) || strings.Contains(string(text), "..") {
		// The text is not repeated, since a URL may hold a password.
		return lang.Errorf("a source is a repository on the same GitHub host, never a URL; write `OWNER/REPO` or `OWNER/REPO@REF`",
			"来源是同一 GitHub 主机上的仓库，不能是 URL；请写成 `OWNER/REPO` 或 `OWNER/REPO@REF`")
	}
	return nil
}

// Source is the repository in which an owner's skills live, if the configuration names one.
func (c *File) Source(owner string) (source service.Source, named bool) {
	written, named := c.Sources[sourceOwner(strings.ToLower(owner))]
	if named {
		parts := sourceForm.FindStringSubmatch(string(written))
		source = service.Source{Owner: parts[1], Name: parts[2], Ref: parts[3]}
	}
	return source, named
}

// SourceOwners are the owners that have a source, in order.
func (c *File) SourceOwners() (owners []string) {
	for _, owner := range slices.Sorted(maps.Keys(c.Sources)) {
		owners = append(owners, string(owner))
	}
	return owners
}

// IsSharedWith reports whether `shared-with` names a repository, given as OWNER/REPO.
func (c *File) IsSharedWith(repository string) bool {
	owner, _, _ := strings.Cut(repository, "/")
	return slices.ContainsFunc(c.SharedWith, func(entry string) bool {
		return strings.EqualFold(entry, repository) || strings.EqualFold(entry, owner+"/*")
	})
}
