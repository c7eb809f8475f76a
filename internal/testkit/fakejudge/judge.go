// Package fakejudge is a chat service for tests. It rates skills by a word, and knows nothing of their meaning.
package fakejudge

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// Favouring rates a skill highly if its description has a word, and answers none if no skill's has.
func Favouring(word string, fit, confidence float64) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Messages []struct{ Content string } }
		var question struct {
			Skills []struct{ ID, Description string }
		}
		if r.URL.Path != "/v1/chat/completions" || json.NewDecoder(r.Body).Decode(&request) != nil || len(request.Messages) != 2 ||
			json.Unmarshal([]byte(request.Messages[1].Content), &question) != nil {
			http.Error(w, "not a question", http.StatusBadRequest)
			return
		}
		decision, ratings := "none", []string{}
		for _, s := range question.Skills {
			own := 0.1
			if strings.Contains(s.Description, word) {
				decision, own = "match", fit
			}
			ratings = append(ratings, fmt.Sprintf(`{"id": %q, "fit": %g, "confidence": %g}`, s.ID, own, confidence))
		}
		Saying(fmt.Sprintf(`{"decision": %q, "ratings": [%s]}`, decision, strings.Join(ratings, ", ")))(w, r)
	}
}

// Saying gives one answer to every question.
func Saying(content string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		quoted, _ := json.Marshal(content) // A string always encodes.
		_, _ = io.WriteString(w, `{"object": "chat.completion", "choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": `+string(quoted)+`}}]}`)
	}
}
