# Publishes the built Copilot plugin to the branch that its own marketplace entry names.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

concurrency: release

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag names the version
        if: github.ref_type == 'tag'
        run: |
          version="v$(jq -r .version package.json)"
          if [ "$GITHUB_REF_NAME" != "$version" ]; then
            echo "::error::package.json says $version; tag that, or change the version."
            exit 1
          fi
      # A runner has Go, but no micromamba for .ci/run to get actionlint with.
      - name: Install actionlint
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: bash .ci/run
      - run: npm run build:plugin -- --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - uses: actions/upload-artifact@v4
        with:
          name: plugin
          path: dist-plugin
          include-hidden-files: true
          if-no-files-found: error

  # Apart from the build, so that no dependency's code runs beside a token that can write.
  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: plugin
      - name: Commit the plugin on top of the last release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          branch="$(jq -r '.plugins[0].source.ref' .github/plugin/marketplace.json)"
          gh auth setup-git
          git init --quiet --initial-branch "$branch"
          git remote add origin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          if git ls-remote --exit-code --heads origin "refs/heads/$branch"; then
            git fetch --quiet --depth 1 origin "refs/heads/$branch"
            git reset --quiet FETCH_HEAD
          fi
          git add --all
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --quiet --allow-empty -m "Release $(jq -r .version plugin.json)" -m "Built from $GITHUB_SHA."
          git push origin "HEAD:refs/heads/$branch"
