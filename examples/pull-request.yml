# Copy this to .github/workflows/ in an ontology's repository, and set EDIT_FILE.
name: Ontology changes
on: pull_request
permissions:
  contents: read
  pull-requests: write
env:
  EDIT_FILE: src/ontology/edit.obo
jobs:
  diff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2 # the merge of the pull request, and its base as HEAD^1
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - run: go install github.com/ontokern/ontokern/cmd/ontokern@latest
      - name: Describe the change
        run: |
          ontokern diff HEAD^1 "$EDIT_FILE" -o "$RUNNER_TEMP/comment.md" || test -s "$RUNNER_TEMP/comment.md"
          cat "$RUNNER_TEMP/comment.md" >> "$GITHUB_STEP_SUMMARY"
      - name: Comment
        if: github.event.pull_request.head.repo.full_name == github.repository # a fork's token cannot write
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: gh pr comment "$NUMBER" --edit-last --create-if-none --body-file "$RUNNER_TEMP/comment.md"
      - name: Fail on a new contradiction, empty class or error
        run: ontokern diff HEAD^1 "$EDIT_FILE" --suggest never --format github
