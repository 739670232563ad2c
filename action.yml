name: perfpress
description: Install perfpress, check benchmark results, write the job's summary and keep the PDF

inputs:
  arguments:
    description: What follows `perfpress check`, with a shell's quotes. Without any, perfpress is only installed.
    default: ""
  artifact:
    description: The name under which the PDF is uploaded. Each check in one workflow run needs its own.
    default: performance-report
  download-url:
    description: The folder that holds the archives and their checksums. By default it is this version's release.
    default: ""

outputs:
  status:
    description: The exit status of `perfpress check`
    value: ${{ steps.check.outputs.status }}
  reports:
    description: The folder with report.pdf, report.json and summary.md, if they were written
    value: ${{ steps.check.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Install perfpress
      shell: bash
      env:
        DOWNLOAD_URL: ${{ inputs.download-url }}
        ACTION_REPOSITORY: ${{ github.action_repository || github.repository }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
    - name: Check
      id: check
      if: inputs.arguments != ''
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"
    - name: Keep the PDF
      if: ${{ !cancelled() && steps.check.outputs.reports != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.check.outputs.reports }}/report.pdf
