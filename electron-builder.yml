appId: org.lanyard.console
productName: Lanyard
directories:
  output: release
  buildResources: assets/icons
files:
  - dist/{capture,hosted,main,models,preload,readers,renderer,service}/**
  - '!**/*.{map,o,a,mk,c,cc,cpp,h}'
  - '!**/{obj.target,.deps}/**'
asarUnpack:
  - '**/*.node'
electronFuses:
  runAsNode: false
  enableCookieEncryption: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  loadBrowserProcessSpecificV8Snapshot: false
  grantFileProtocolExtraPrivileges: false
win:
  target: [nsis]
  icon: lanyard.png
nsis:
  oneClick: false
  perMachine: true
mac:
  target: [dmg, zip]
  icon: lanyard.png
  category: public.app-category.business
  hardenedRuntime: true
  extendInfo:
    NSCameraUsageDescription: Lanyard uses the camera to enrol and check faces and palms.
  entitlements: assets/entitlements.plist
  entitlementsInherit: assets/entitlements.plist
linux:
  target: [deb, AppImage]
  icon: lanyard.png
  executableName: lanyard-console
  category: Office
  maintainer: The Lanyard maintainers
deb:
  depends: [libgtk-3-0, libnss3, libasound2, libgbm1, libsecret-1-0, libpcsclite1, libudev1]
  recommends: [pcscd, gnome-keyring]
