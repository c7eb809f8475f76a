package fakegithub

import (
	"crypto/rand"
	"crypto/rsa"
	"sync"
)

// keys serve every server of the process, because making one costs more than a review.
var keys struct {
	sync.Mutex
	made []*rsa.PrivateKey
}

// nthKey is the key of a server's nth App, so no two Apps of one server share a key.
func nthKey(n int) (*rsa.PrivateKey, error) {
	keys.Lock()
	defer keys.Unlock()
	for len(keys.made) <= n {
		key, err := rsa.GenerateKey(rand.Reader, 2048)
		if err != nil {
			return nil, err
		}
		keys.made = append(keys.made, key)
	}
	return keys.made[n], nil
}
