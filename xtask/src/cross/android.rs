//! What a library for Android links with in place of the NDK: an unwinder, and the names in the system's libraries.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::zig;
use crate::library::{self, Platform};
use crate::shell::{self, Run};
use crate::tools::cross::RUSTC;

/// What Google Play asks of a 64-bit library.
pub const PAGE_SIZE: u64 = 16384;

/// All that may be imported. Add a name only if bionic's `.map.txt` has it for every CPU at API level 21.
pub const SYSTEM_LIBRARIES: [(&str, &str); 4] = [
    (
        "libc.so",
        "__errno __system_property_get abort calloc clock_gettime clock_nanosleep close closedir dirfd fchmod fchown \
         free fstat fsync getauxval getcwd getenv getpid lseek64 lstat malloc memcmp memcpy memmove memset mkdir \
         mmap munmap nanosleep open opendir pause poll posix_memalign prctl pthread_attr_destroy pthread_attr_init \
         pthread_attr_setstacksize pthread_create pthread_detach pthread_getspecific pthread_join pthread_key_create \
         pthread_key_delete pthread_rwlock_rdlock pthread_rwlock_unlock pthread_rwlock_wrlock pthread_setspecific \
         read readdir readlink realloc realpath rename sched_yield stat strerror_r strlen syscall sysconf unlink \
         write writev",
    ),
    ("libdl.so", "dl_iterate_phdr dlsym"),
    ("liblog.so", ""),
    ("libm.so", "ceil floor fmod round trunc"),
];

const UNWINDER_SOURCES: [&str; 6] = [
    "libunwind.cpp",
    "Unwind-EHABI.cpp",
    "UnwindLevel1.c",
    "UnwindLevel1-gcc-ext.c",
    "UnwindRegistersRestore.S",
    "UnwindRegistersSave.S",
];

/// The unwinder prints before it aborts, to a `stderr` that came only with API level 23.
const SILENCE: &str =
    "#ifndef __ASSEMBLER__\n#include <stdio.h>\n#define fprintf(...) (void)0\n#define fflush(file) (void)0\n#endif\n";

/// Makes the folder that the linker searches.
pub fn libraries(platform: Platform) -> Result<PathBuf> {
    let folder = shell::output_folder(&format!("cross/{}", platform.name()))?;
    for (library, names) in SYSTEM_LIBRARIES {
        let source = folder.join(library).with_extension("c");
        fs::write(
            &source,
            String::from_iter(names.split_whitespace().map(|name| format!("void {name}(void) {{}}\n"))),
        )?;
        let object = source.with_extension("o");
        compiler(platform)?.args(["-c", "-fno-builtin", "-w"]).arg(source).arg("-o").arg(&object).read()?;
        // Zig's linking would hide `memcpy` and its like, of which it has its own.
        let mut linker = library::rust_tool("rust-lld")?;
        linker.args(["-flavor", "gnu", "-shared", "--soname", library]).arg(object);
        linker.arg("-o").arg(folder.join(library)).read()?;
    }
    build_unwinder(platform, &folder)?;
    Ok(folder)
}

/// LLVM's, which the NDK also has, from the copy in Rust's source.
fn build_unwinder(platform: Platform, folder: &Path) -> Result<()> {
    let sysroot = RUSTC.command()?.args(["--print", "sysroot"]).read()?;
    let unwinder = Path::new(sysroot.trim()).join("lib/rustlib/src/rust/src/llvm-project/libunwind");
    fs::write(folder.join("silence.h"), SILENCE)?;
    let objects = UNWINDER_SOURCES.map(|source| folder.join(source).with_extension("o"));
    for (source, object) in UNWINDER_SOURCES.iter().zip(&objects) {
        let mut compiler = compiler(platform)?;
        compiler.args(["-c", "-w", "-ffunction-sections", "-funwind-tables", "-fvisibility=hidden", "-DNDEBUG"]);
        compiler.args(if source.ends_with(".cpp") { &["-fno-exceptions", "-fno-rtti"] } else { &["-fexceptions"][..] });
        compiler.args(["-D_LIBUNWIND_IS_NATIVE_ONLY", "-D_LIBUNWIND_HIDE_SYMBOLS", "-D_LIBUNWIND_USE_DLADDR=0"]);
        compiler.arg("-D__errno_location=__errno").arg("-include").arg(folder.join("silence.h"));
        // Android keeps that register for itself.
        compiler.args((platform == Platform::AndroidArm64).then_some("-ffixed-x18"));
        compiler.arg("-I").arg(unwinder.join("include")).arg(unwinder.join("src").join(source));
        compiler.arg("-o").arg(object).read()?;
    }
    zig::command()?.args(["ar", "rcs"]).arg(folder.join("libunwind.a")).args(objects).read().map(drop)
}

/// With musl's headers, which agree with bionic's on the little that the unwinder uses.
fn compiler(platform: Platform) -> Result<Command> {
    let target = match platform {
        Platform::AndroidArm64 => "aarch64-linux-musl",
        Platform::AndroidArmv7 => "arm-linux-musleabi",
        _ => "x86_64-linux-musl",
    };
    let mut compiler = zig::compiler("cc", target)?;
    compiler.args(["-Os", "-fPIC", "-fno-stack-protector"]);
    // Or the unwinder would not restore the floating-point registers.
    compiler.args((platform == Platform::AndroidArmv7).then_some("-mcpu=generic+v7a+vfp3d16"));
    Ok(compiler)
}
