//! Generates the C header and the C# imports from src/ffi. `cargo xtask generate` refreshes the committed copies.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src/ffi");
    #[cfg(feature = "generate")]
    generate::run()?;
    Ok(())
}

#[cfg(feature = "generate")]
mod generate {
    use std::error::Error;
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    const FFI: &str = "src/ffi";

    pub fn run() -> Result<(), Box<dyn Error>> {
        let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo sets OUT_DIR")?);
        write_header(&out.join("tally.h"))?;
        write_csharp(&out.join("NativeMethods.g.cs"))
    }

    fn write_header(path: &Path) -> Result<(), Box<dyn Error>> {
        let part = |name: &str| fs::read_to_string(Path::new(FFI).join(name));
        let config = cbindgen::Config {
            language: cbindgen::Language::C,
            cpp_compat: true,
            no_includes: true,
            sys_includes: vec!["stdint.h".into(), "string.h".into()],
            documentation_style: cbindgen::DocumentationStyle::C99,
            line_length: 120,
            tab_width: 4,
            // cbindgen's own include guard would close before the helpers.
            header: Some(part("preamble.h")? + "\n#ifndef TALLY_H\n#define TALLY_H"),
            trailer: Some(part("helpers.h")? + "\n#endif\n"),
            ..Default::default()
        };
        cbindgen::Builder::new()
            .with_config(config)
            .with_src(Path::new(FFI).join("mod.rs"))
            .generate()?
            .write_to_file(path);
        Ok(())
    }

    fn write_csharp(path: &Path) -> Result<(), Box<dyn Error>> {
        let mut files = fs::read_dir(FFI)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
        files.retain(|file| file.extension() == Some("rs".as_ref()));
        files.sort();
        files
            .iter()
            .fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file)
            .csharp_namespace("Tally.Native")
            .csharp_dll_name("tally")
            .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
            // IL2CPP takes callbacks only as static, attributed delegates.
            .csharp_use_function_pointer(false)
            .csharp_generate_const_filter(|name| name.starts_with("TALLY_"))
            .generate_csharp_file(path)
    }
}
