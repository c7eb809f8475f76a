name: skillsteward
description: Review what a pull request does to a library of agent skills, and report on a schedule what needs attention.
branding:
  icon: check-circle
  color: green

inputs:
  token:
    description: Fetches the commits, and publishes the review.
    default: ${{ github.token }}
  fail-on:
    description: >-
      The lowest level of new finding that fails the step: error, warning, notice or never.
      By default it follows .skillsteward.yml on the base branch, and otherwise is error.
    default: ""
  locale:
    description: >-
      The language of the review: en or zh.
      By default it follows .skillsteward.yml on the base branch, and otherwise is en.
    default: ""
  check-run:
    description: Set to false to turn off the check run.
    default: "true"
  annotations:
    description: Set to false to turn off annotations, in the check run and in the log.
    default: "true"
  comment:
    description: Set to false to turn off the summary comment.
    default: "true"
  suggestions:
    description: Set to false to turn off suggested changes.
    default: "true"
  label:
    description: Set to false to turn off the metadata-only label.
    default: "true"
  approve:
    description: Set to false to turn off approvals and their dismissal. Approving also needs approve-translations in .skillsteward.yml.
    default: "true"
  job-summary:
    description: Set to false to turn off the job summary.
    default: "true"
  issue:
    description: Set to false to make the scheduled report without the dashboard issue and its comments.
    default: "true"
  usage:
    description: Usage files on the runner for the scheduled report, one path on each line.
    default: ""
  max-wait:
    description: The longest pause before a retry, such as 30s. A rate limit that lasts longer is reported instead.
    default: 2m

outputs:
  verdict:
    description: pass, fail or incomplete.
    value: ${{ steps.review.outputs.verdict }}
  scope:
    description: none, translation-only, metadata-only or content.
    value: ${{ steps.review.outputs.scope }}
  errors:
    description: The number of new errors.
    value: ${{ steps.review.outputs.errors }}
  warnings:
    description: The number of new warnings.
    value: ${{ steps.review.outputs.warnings }}
  notices:
    description: The number of new notices.
    value: ${{ steps.review.outputs.notices }}
  changed:
    description: The number of changed skills.
    value: ${{ steps.review.outputs.changed }}
  attention:
    description: For a scheduled report, the number of skills that need attention, mirrors included.
    value: ${{ steps.review.outputs.attention }}
  dashboard:
    description: For a scheduled report, what became of the issue (created, updated, unchanged, closed or none).
    value: ${{ steps.review.outputs.dashboard }}
  issue:
    description: For a scheduled report, the number of the dashboard issue, if there is one.
    value: ${{ steps.review.outputs.issue }}

runs:
  using: composite
  steps:
    - name: Download skillsteward
      id: download
      shell: bash
      env:
        INPUT_TOKEN: ${{ inputs.token }}
      run: bash "$GITHUB_ACTION_PATH/action.sh" download

    - name: Restore an earlier build
      id: restore
      if: steps.download.outputs.source-key != ''
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/skillsteward-bin
        key: ${{ steps.download.outputs.source-key }}

    - name: Build skillsteward
      if: steps.download.outputs.source-key != '' && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action.sh" build

    # Saved now, because actions/cache saves nothing once a review has failed the job.
    - name: Save the build
      if: steps.download.outputs.source-key != '' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/skillsteward-bin
        key: ${{ steps.download.outputs.source-key }}

    - name: Review or report
      id: review
      shell: bash
      # A composite action gets no INPUT_ variables unless it sets them.
      env:
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_LOCALE: ${{ inputs.locale }}
        INPUT_CHECK_RUN: ${{ inputs.check-run }}
        INPUT_ANNOTATIONS: ${{ inputs.annotations }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_SUGGESTIONS: ${{ inputs.suggestions }}
        INPUT_LABEL: ${{ inputs.label }}
        INPUT_APPROVE: ${{ inputs.approve }}
        INPUT_JOB_SUMMARY: ${{ inputs.job-summary }}
        INPUT_ISSUE: ${{ inputs.issue }}
        INPUT_USAGE: ${{ inputs.usage }}
        INPUT_MAX_WAIT: ${{ inputs.max-wait }}
      # With exec, a cancelled job's signal reaches the program, which then ends its check run.
      run: exec "$RUNNER_TEMP/skillsteward-bin/skillsteward" action
