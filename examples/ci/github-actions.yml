name: Assistant quality
on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  answerkey:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      - uses: actions/cache@v4
        with:
          path: ~/.cache/answerkey
          key: answerkey-models-${{ hashFiles('package-lock.json') }}
      - name: Ask, grade and compare
        env:
          ANSWERKEY_API_TOKEN: ${{ secrets.ASSISTANT_TOKEN }}
        run: >-
          npx --no answerkey run --baseline baseline.json --min-pass-rate 0.8
          --out reports/report.md --out reports/junit.xml --out reports/report.html --out reports/run.json
      - name: Show the report
        if: ${{ !cancelled() && hashFiles('reports/report.md') != '' }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          cat reports/report.md >> "$GITHUB_STEP_SUMMARY"
          gh pr comment "$NUMBER" --body-file reports/report.md --edit-last --create-if-none
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: answerkey
          path: reports
