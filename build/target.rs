//! The machine that the engines are compiled for, and what native/ports must supply there.

use std::env;

use super::env::cargo_var;

pub(crate) struct Target {
    pub(crate) triple: String,
    pub(crate) arch: String,
    os: String,
    /// Those that Rust is compiled with, such as `simd128`.
    features: Vec<String>,
}

impl Target {
    pub(crate) fn from_cargo() -> Self {
        let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
        Self {
            triple: cargo_var("TARGET"),
            arch: cargo_var("CARGO_CFG_TARGET_ARCH"),
            os: cargo_var("CARGO_CFG_TARGET_OS"),
            features: features.split(',').map(str::to_owned).collect(),
        }
    }

    pub(crate) fn has_feature(&self, name: &str) -> bool {
        self.features.iter().any(|feature| feature == name)
    }

    pub(crate) fn is_wasm(&self) -> bool {
        self.arch.starts_with("wasm")
    }

    pub(crate) fn is_windows(&self) -> bool {
        self.os == "windows"
    }

    pub(crate) fn is_armv7_with_floats(&self) -> bool {
        let (processor, system) = self.triple.split_once('-').unwrap_or_default();
        matches!(processor, "armv7" | "thumbv7neon")
            && (system.ends_with("eabihf") || self.os == "android")
    }

    pub(crate) fn lacks_libc(&self) -> bool {
        self.is_wasm() && self.os == "unknown"
    }

    /// Whether upstream has no vector code that works here. Its NEON code needs 64-bit Arm.
    pub(crate) fn needs_portable_vectors(&self) -> bool {
        !matches!(&*self.arch, "x86" | "x86_64" | "aarch64" | "arm64ec")
    }

    /// What to install to get a C compiler.
    pub(crate) fn compiler_advice(&self) -> &'static str {
        if self.is_wasm() {
            "Install clang (`apt install clang`, `winget install LLVM.LLVM`, or `brew install llvm`, \
             since Apple's clang has no WebAssembly)"
        } else if self.triple.ends_with("windows-msvc") {
            "Install the C++ build tools of Visual Studio 2022 or later, or clang-cl"
        } else if self.is_windows() {
            "Install MinGW-w64 (`apt install gcc-mingw-w64`, or MSYS2's gcc)"
        } else if self.triple != cargo_var("HOST") {
            "Install a gcc or clang that compiles for that target, with its C library"
        } else {
            "Install gcc or clang (`apt install build-essential` or `xcode-select --install`)"
        }
    }
}
