//! The importer settings that tell Unity which platform a native library is for.

use std::path::Path;

use anyhow::{Context, Result};

use crate::library::{Binaries, Platform};

const PREAMBLE: &str = "  serializedVersion: 2\n  iconMap: {}\n  executionOrder: {}\n  defineConstraints: []\n  \
    isPreloaded: 0\n  isOverridable: 1\n  isExplicitlyReferenced: 0\n  validateReferences: 1\n  platformData:\n";

const LOADABLE: &str = "AndroidSharedLibraryType: Executable";
const ALIGNED: &str = "Is16KbAligned: true";

/// Every target that a library is either for or excluded from, with its group.
const TARGETS: &[(&str, &str)] = &[
    ("Android", "Android"),
    ("EmbeddedLinux", "EmbeddedLinux"),
    ("Standalone", "Linux64"),
    ("Standalone", "OSXUniversal"),
    ("Standalone", "Win"),
    ("Standalone", "Win64"),
    ("WebGL", "WebGL"),
    ("iPhone", "iOS"),
];

/// The one of a platform's files that the C# imports from.
pub fn file(binaries: &Binaries) -> Result<&Path> {
    let (file, kind) = match binaries.platform {
        Platform::Ios | Platform::Web => (&binaries.archive, "static"),
        _ => (&binaries.shared, "shared"),
    };
    file.as_deref().with_context(|| format!("Unity needs the {kind} library for {}", binaries.platform.name()))
}

pub fn settings(platform: Platform) -> String {
    let (target, player, editor): (_, &[&str], _) = match platform {
        Platform::LinuxX64 => ("Linux64", &["CPU: AnyCPU"], Some(["CPU: x86_64", "OS: Linux"])),
        // Before 6.4, Unity's desktop Linux is x64 alone, and a second libtally.so for it would stop the build.
        Platform::LinuxArm64 => ("EmbeddedLinux", &["CPU: ARM64"], None),
        Platform::WindowsX64 => ("Win64", &["CPU: x86_64"], Some(["CPU: x86_64", "OS: Windows"])),
        // Unity 2022.3 leaves it out of a player.
        Platform::WindowsArm64 => ("Win64", &["CPU: ARM64"], Some(["CPU: ARM64", "OS: Windows"])),
        Platform::MacOs => ("OSXUniversal", &["CPU: AnyCPU"], Some(["CPU: AnyCPU", "OS: OSX"])),
        Platform::Ios => ("iOS", &["AddToEmbeddedBinaries: false", "CPU: ARM64"], None),
        Platform::AndroidArm64 => ("Android", &[LOADABLE, "CPU: ARM64", ALIGNED], None),
        Platform::AndroidArmv7 => ("Android", &[LOADABLE, "CPU: ARMv7", ALIGNED], None),
        Platform::AndroidX64 => ("Android", &[LOADABLE, "CPU: X86_64", ALIGNED], None),
        Platform::Web => ("WebGL", &[], None),
    };
    let used = TARGETS.iter().map(|&(_, name)| (name, name == target)).chain([("Editor", editor.is_some())]);
    let exclusions: Vec<_> = used.map(|(name, used)| format!("Exclude {name}: {}", u8::from(!used))).collect();
    let [cpu, os] = editor.unwrap_or(["CPU: AnyCPU", "OS: AnyOS"]);

    let mut text = PREAMBLE.to_owned();
    text += &item(": Any", false, &exclusions.iter().map(String::as_str).collect::<Vec<_>>());
    text += &item("Any:", false, &[]);
    text += &item("Editor: Editor", editor.is_some(), &[cpu, "DefaultValueInitialized: true", os]);
    for &(group, name) in TARGETS {
        if name == target {
            text += &item(&format!("{group}: {name}"), true, player);
        } else if group == "Standalone" {
            text += &item(&format!("{group}: {name}"), false, &["CPU: None"]);
        }
    }
    text
}

fn item(target: &str, enabled: bool, settings: &[&str]) -> String {
    let lines: String = settings.iter().flat_map(|setting| ["\n        ", setting]).collect();
    let settings = if lines.is_empty() { " {}" } else { &lines };
    format!(
        "  - first:\n      {target}\n    second:\n      enabled: {}\n      settings:{settings}\n",
        u8::from(enabled)
    )
}
