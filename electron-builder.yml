# Run through `npm run package`, which adds the update feed and makes the Debian package.
appId: org.lanyard.console
productName: Lanyard
artifactName: lanyard-console-${version}-${os}-${arch}.${ext}
directories:
  output: release
  buildResources: assets/icons
# Otherwise a feed would be guessed from whichever repository this was cloned from.
publish: null

files:
  - dist/{capture,hosted,main,models,preload,readers,renderer,service}/**
  - '!**/*.{map,ts,mts,cts,o,a,mk,c,cc,cpp,h,gyp,gypi}'
  - '!**/node_modules/{better-sqlite3/{deps,src},node-hid/{hidapi,src}}{,/**}'
  # Of what a compiler leaves, only the addon itself.
  - '!**/node_modules/{keytar,pcsclite,smartcard}/build/{!(Release),Release/!(*.node),Release/.*}{,/**}'
  # Addons for other systems. A system's own `files` would bring in the whole checkout.
  - '!**/prebuilds/!(*${platform}*){,/**}'
  - '!**/prebuilds/*{linux,win32}-{ia32,arm}{,/**}'
  - '!**/prebuilds/**/*musl*{,/**}'
  # What only installs or compiles the addons: prebuild-install, and all that it needs.
  - '!**/node_modules/{nan,node-addon-api,prebuild-install,napi-build-utils,node-abi,semver}{,/**}'
  - '!**/node_modules/{detect-libc,expand-template,github-from-package,tunnel-agent}{,/**}'
  - '!**/node_modules/{rc,deep-extend,ini,minimist,strip-json-comments}{,/**}'
  - '!**/node_modules/{simple-get,simple-concat,decompress-response,mimic-response}{,/**}'
  - '!**/node_modules/{tar-fs,tar-stream,chownr,mkdirp-classic,fs-constants,pump,bl}{,/**}'
  - '!**/node_modules/{readable-stream,end-of-stream,once,wrappy,inherits,util-deprecate}{,/**}'
  - '!**/node_modules/{buffer,base64-js,ieee754,safe-buffer,string_decoder}{,/**}'
asarUnpack:
  - '**/*.node'
extraResources:
  - LICENSE
  - NOTICE
  - { from: dist/THIRD-PARTY-LICENSES.txt, to: THIRD-PARTY-LICENSES.txt }
  - { from: assets/managed, to: managed }
electronLanguages: [en, en-US, es, es-419]

# The hook compiles the three addons that need it. The rest come built for every system.
npmRebuild: false
beforePack: scripts/installers/rebuild-addons.js

electronFuses:
  runAsNode: false
  enableCookieEncryption: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  loadBrowserProcessSpecificV8Snapshot: false
  grantFileProtocolExtraPrivileges: false
  # Changing a fuse spoils the signature, and Apple silicon runs nothing without one.
  resetAdHocDarwinSignature: true

win:
  target:
    - { target: nsis, arch: x64 }
    - { target: msi, arch: x64 }
  icon: lanyard.ico
  signExts: [.node]
nsis:
  oneClick: false
  perMachine: true
  deleteAppDataOnUninstall: false
  differentialPackage: false
msi:
  oneClick: true
  perMachine: true
  runAfterFinish: false
  # Windows knows a later MSI for an upgrade by this, so it must never change.
  upgradeCode: 4874BF50-25E7-4367-8653-C7FBE80DE070

mac:
  # The zip is what the updater downloads.
  target:
    - { target: dmg, arch: universal }
    - { target: pkg, arch: universal }
    - { target: zip, arch: universal }
  icon: lanyard.icns
  category: public.app-category.business
  hardenedRuntime: true
  notarize: true
  # The camera, the readers and the models all run in helper processes, which so need the same.
  entitlements: assets/entitlements.plist
  entitlementsInherit: assets/entitlements.plist
  extendInfo:
    NSCameraUsageDescription: Lanyard uses the camera to enrol and check faces and palms.
    NSAppleEventsUsageDescription: Lanyard restarts or shuts down this Mac when an administrator asks.
    NSLocalNetworkUsageDescription: Lanyard connects to your organisation's server and directory.
  # These come in a file for each processor, and so are the same in both halves of the build.
  x64ArchFiles: '**/{prebuilds/**,argon2-darwin-*/*}'
pkg:
  installLocation: /Applications
  allowAnywhere: false
  allowCurrentUserHome: false
  isRelocatable: false

linux:
  # scripts/installers/debian.ts wraps the folder, with Debian's own dpkg-deb.
  target: [dir]
  icon: 512x512.png
  executableName: lanyard-console
  category: Office
