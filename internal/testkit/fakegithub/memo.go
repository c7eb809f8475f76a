package fakegithub

// memo keeps answers that cost a git process.
type memo[K comparable, V any] map[K]V

func (m memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	if value, found := m[key]; found {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		m.put(key, value)
	}
	return value, err
}

// put forgets everything now and then, so that memory stays flat.
func (m memo[K, V]) put(key K, value V) {
	const maxEntries = 256
	if len(m) >= maxEntries {
		clear(m)
	}
	m[key] = value
}

// resolve returns the id of the commit that rev names, mostly without asking git.
func (r *Repo) resolve(rev string) (string, error) {
	if id, found := r.known[rev]; found {
		return id, nil
	}
	id, err := r.dir.resolve(rev)
	if err == nil {
		r.known.put(id, id)
	}
	return id, err
}
