package skill

// Placeholder begins each text that `skillsteward new` leaves for the author to write.
const Placeholder = "TODO(skillsteward)"
