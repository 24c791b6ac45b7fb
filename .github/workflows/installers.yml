name: Installers

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: installers-${{ github.ref }}
  cancel-in-progress: true

env:
  LANYARD_UPDATE_FEED: ${{ github.server_url }}/${{ github.repository }}/releases/latest/download

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # Addons that are compiled on Debian 12 also load on anything newer.
    container:
      image: node:20-bookworm
      options: --init --shm-size=1g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install a keychain, and trust the checkout
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends gnome-keyring dbus-x11 libsecret-tools
          git config --global --add safe.directory '*'
      - name: Install from a tarball and a git URL, and update a Debian package
        run: npm run test:installed -- npm debian
      - run: npm run package
      - name: Install, try and remove the release
        env:
          RIG_APP: /opt/Lanyard/lanyard-console
          RIG_INSTALLER: deb
          RIG_MANAGED_FROM: file
        run: |
          apt-get install -y --no-install-recommends ./release/*.deb
          mkdir -p /etc/lanyard
          echo '{"allowUpdates": false, "allowedCommands": ["Services"]}' > /etc/lanyard/policy.json
          npm run test:installed -- release
          apt-get purge -y lanyard-console
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          path: |
            release/*.deb
            release/latest*.yml
          if-no-files-found: error

  windows:
    runs-on: windows-2022
    timeout-minutes: 60
    env:
      RIG_APP: C:\Program Files\Lanyard\Lanyard.exe
      RIG_MANAGED_FROM: registry
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      # Apart, so that no package's install script runs beside the certificate.
      - run: npm run setup
      - run: npm run package
        env:
          WIN_CSC_LINK: ${{ github.event_name != 'pull_request' && secrets.WINDOWS_CERTIFICATE || '' }}
          WIN_CSC_KEY_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
      - name: Set what Group Policy would
        shell: pwsh
        run: |
          $key = New-Item -Path HKLM:\SOFTWARE\Policies\Lanyard -Force
          $key | New-ItemProperty -Name AllowUpdates -PropertyType DWord -Value 0
          $key | New-ItemProperty -Name AllowedCommands -PropertyType MultiString -Value Services
      - name: Install, try and remove the MSI
        shell: pwsh
        env:
          RIG_INSTALLER: msi
        run: |
          $msi = (Get-Item release\*.msi).FullName
          $env:RIG_HOME = (New-Item -ItemType Directory "$env:APPDATA\Lanyard").FullName
          if ((Start-Process msiexec "/i `"$msi`" /qn" -Wait -PassThru).ExitCode) { throw 'Not installed' }
          npm run test:installed '--' release
          if ($LASTEXITCODE) { throw 'The console failed' }
          if ((Start-Process msiexec "/x `"$msi`" /qn" -Wait -PassThru).ExitCode) { throw 'Not removed' }
          if (Test-Path $env:RIG_APP) { throw 'The program is still there' }
          if (-not (Test-Path "$env:RIG_HOME\lanyard.db")) { throw 'The data is gone' }
      - name: Install, try and remove the NSIS installer
        shell: pwsh
        env:
          RIG_INSTALLER: nsis
        run: |
          $env:RIG_HOME = (New-Item -ItemType Directory "$env:RUNNER_TEMP\profile").FullName
          if ((Start-Process (Get-Item release\*.exe).FullName /S -Wait -PassThru).ExitCode) { throw 'Not installed' }
          npm run test:installed '--' release
          if ($LASTEXITCODE) { throw 'The console failed' }
          Start-Process 'C:\Program Files\Lanyard\Uninstall Lanyard.exe' /S -Wait
          if (Test-Path $env:RIG_APP) { throw 'The program is still there' }
          if (-not (Test-Path "$env:APPDATA\Lanyard\lanyard.db")) { throw 'The data is gone' }
      - uses: actions/upload-artifact@v5
        with:
          name: windows
          path: |
            release/*.exe
            release/*.msi
            release/latest*.yml
          if-no-files-found: error

  macos:
    runs-on: macos-15
    timeout-minutes: 90
    env:
      RIG_APP: /Applications/Lanyard.app/Contents/MacOS/Lanyard
      RIG_INSTALLER: mac
      RIG_MANAGED_FROM: preferences
      IS_SIGNED: ${{ github.event_name != 'pull_request' && secrets.MAC_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm run setup
      - run: npm run package
        env:
          CSC_LINK: ${{ env.IS_SIGNED == 'true' && secrets.MAC_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ secrets.MAC_CERTIFICATE_PASSWORD }}
          CSC_INSTALLER_LINK: ${{ env.IS_SIGNED == 'true' && secrets.MAC_INSTALLER_CERTIFICATE || '' }}
          CSC_INSTALLER_KEY_PASSWORD: ${{ secrets.MAC_INSTALLER_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ secrets.APPLE_APP_SPECIFIC_PASSWORD }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
      - name: Install the PKG, and look for both processors in it
        run: |
          sudo installer -pkg release/*.pkg -target /
          addons=/Applications/Lanyard.app/Contents/Resources/app.asar.unpacked/node_modules
          for file in "$RIG_APP" "$addons"/{pcsclite,smartcard,keytar}/build/Release/*.node; do
            lipo "$file" -verify_arch x86_64 arm64
          done
          ls "$addons"/@node-rs/argon2-darwin-{x64,arm64}/*.node
      - name: Check the signature and the notarisation
        if: env.IS_SIGNED == 'true'
        run: |
          codesign --verify --deep --strict /Applications/Lanyard.app
          spctl --assess --type execute /Applications/Lanyard.app
          spctl --assess --type install release/*.pkg
      - name: Set what a configuration profile would, and try the PKG's app
        run: |
          file='/Library/Managed Preferences/org.lanyard.console.plist'
          sudo mkdir -p "$(dirname "$file")"
          echo '{"allowUpdates": false, "allowedCommands": ["Services"]}' | sudo plutil -convert binary1 -o "$file" -
          sudo chmod 644 "$file"
          npm run test:installed -- release
      - name: Try the DMG's app
        run: |
          sudo rm -rf /Applications/Lanyard.app
          hdiutil attach release/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/disk"
          ditto "$RUNNER_TEMP/disk/Lanyard.app" /Applications/Lanyard.app
          hdiutil detach "$RUNNER_TEMP/disk"
          npm run test:installed -- release
      - uses: actions/upload-artifact@v5
        with:
          name: macos
          path: |
            release/*.dmg
            release/*.pkg
            release/*.zip
            release/latest*.yml
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      # Consoles see a release once someone has published the draft.
      - name: Draft a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          grep -qxF "version: ${GITHUB_REF_NAME#v}" latest.yml || { echo 'The tag is not the version in package.json.'; exit 1; }
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
