# Both run on every commit and take no file names: pre-commit does not list deleted
# files, and deleting a skill breaks those that depend on it.
- id: skillsteward
  name: skillsteward check
  description: Check every skill of the library.
  entry: skillsteward check
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: skillsteward-review
  name: skillsteward review
  description: Fail only for what this commit breaks.
  entry: skillsteward review
  args: [--base, HEAD]
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
