package fakegithub

import (
	"cmp"
	"slices"
	"strings"
)

// Reaction is an emoji on a comment.
type Reaction struct {
	ID      int64  `json:"id"`
	User    User   `json:"user"`
	Content string `json:"content"`
}

// Reactions returns the reactions to a comment, oldest first.
func (r *Repo) Reactions(commentID int64) []Reaction {
	defer r.server.lock()()
	return slices.Clone(r.reactions[commentID])
}

// SetRole makes someone a collaborator: "read", "triage", "write", "maintain" or
// "admin". Everyone else can read, as in a public repository.
func (r *Repo) SetRole(user User, role string) {
	r.server.t.Helper()
	defer r.server.lock()()
	r.server.must(oneOf("role", role, "read", "triage", "write", "maintain", "admin"))
	r.roles[strings.ToLower(user.Login)] = role
}

func createReaction(c *call) response {
	var in Reaction
	if err := c.decode(&in); err != nil {
		return invalid(err)
	}
	if err := oneOf("content", in.Content, "+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"); err != nil {
		return invalid(err)
	}
	reactions := c.repo.reactions[c.comment.ID]
	for _, old := range reactions {
		if old.User == c.user && old.Content == in.Content {
			return ok(old)
		}
	}
	in.ID, in.User = c.server.nextID(), c.user
	c.repo.reactions[c.comment.ID] = append(reactions, in)
	return created(in)
}

// olderRoles maps the newer roles to those that the permission field knows.
var olderRoles = map[string]string{"triage": "read", "maintain": "write"}

func getCollaboratorPermission(c *call) response {
	login := c.raw.PathValue("username")
	role := cmp.Or(c.repo.roles[strings.ToLower(login)], "read")
	return ok(struct {
		Permission string `json:"permission"`
		RoleName   string `json:"role_name"`
		User       User   `json:"user"`
	}{cmp.Or(olderRoles[role], role), role, Person(login)})
}
