package fakegithub

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// Comment is a comment on an issue, or in a pull request's conversation.
type Comment struct {
	ID        int64     `json:"id"`
	User      User      `json:"user"`
	Body      string    `json:"body"`
	URL       string    `json:"html_url"`
	CreatedAt time.Time `json:"created_at"`
	UpdatedAt time.Time `json:"updated_at"`
	// Edits counts the times that the comment was rewritten, even to the same text.
	Edits int `json:"-"`
}

// AddComment comments as author.
func (i *Issue) AddComment(author User, body string) Comment {
	defer i.repo.server.lock()()
	return *i.addComment(author, body)
}

// DeleteComment deletes a comment, as a maintainer may.
func (i *Issue) DeleteComment(id int64) {
	defer i.repo.server.lock()()
	i.deleteComment(id)
}

// Comments returns the comments, oldest first.
func (i *Issue) Comments() []Comment {
	defer i.repo.server.lock()()
	return values(i.comments)
}

func (i *Issue) addComment(author User, body string) *Comment {
	id, now := i.repo.server.nextID(), i.repo.server.now()
	comment := &Comment{
		ID: id, User: author, Body: body, URL: fmt.Sprintf("%s#issuecomment-%d", i.URL, id),
		CreatedAt: now, UpdatedAt: now,
	}
	i.comments, i.updated = append(i.comments, comment), now
	return comment
}

func (i *Issue) deleteComment(id int64) {
	i.comments = slices.DeleteFunc(i.comments, func(c *Comment) bool { return c.ID == id })
}

func (r *Repo) findComment(id int64) (*Issue, *Comment) {
	for _, issue := range r.issues {
		for _, comment := range issue.comments {
			if comment.ID == id {
				return issue, comment
			}
		}
	}
	return nil, nil
}

func listComments(c *call) response {
	return list(c, slices.DeleteFunc(values(c.issue.comments), func(comment Comment) bool { return !c.since(comment.UpdatedAt) }))
}

func createComment(c *call) response {
	if c.issue.locked {
		return failure(http.StatusForbidden, "Unable to create comment because issue is locked.")
	}
	body, err := c.commentBody()
	if err != nil {
		return invalid(err)
	}
	return created(c.issue.addComment(c.user, body))
}

// updateComment does not ask who wrote the comment: write access lets a token
// overwrite anyone's, so it is up to the client to pick its own.
func updateComment(c *call) response {
	body, err := c.commentBody()
	if err != nil {
		return invalid(err)
	}
	c.comment.Body, c.comment.UpdatedAt = body, c.server.now()
	c.comment.Edits++
	return ok(c.comment)
}

func deleteComment(c *call) response {
	c.issue.deleteComment(c.comment.ID)
	return response{status: http.StatusNoContent}
}

func (c *call) commentBody() (string, error) {
	var in struct {
		Body string `json:"body"`
	}
	if err := c.decode(&in); err != nil {
		return "", err
	}
	return in.Body, validateComment(in.Body)
}

func validateComment(body string) error {
	return cmp.Or(required("body", body), atMostChars("body", body, maxBodyChars))
}

// values copies what the pointers point at, for use outside the lock.
func values[T any](pointers []*T) []T {
	copies := make([]T, len(pointers))
	for i, p := range pointers {
		copies[i] = *p
	}
	return copies
}
