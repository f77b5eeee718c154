//! The C compiler, and the flags that decide the simulation's bits.
//!
//! A command line is what `cc` makes of the target and the user's `CC` and `CFLAGS`, then our flags,
//! so that ours win. Sanitizers, debug information and sysroots pass through.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::env::{Result, setting};
use super::files;
use super::target::Target;

/// The instruction set that an engine is compiled for. Rust picks one at run time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variant {
    /// What every processor of the target has: SSE2 on x86-64, NEON on aarch64.
    Baseline,
    Avx2,
}

impl Variant {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Baseline => "baseline",
            Self::Avx2 => "avx2",
        }
    }
}

/// Plain IEEE arithmetic, whatever came before. Without `errno`, `sqrtf` is one instruction with the
/// same result.
const GNU_FLAGS: &str = "-std=gnu17 -O3 -fvisibility=hidden \
    -fno-fast-math -fno-unsafe-math-optimizations -fno-associative-math -fno-reciprocal-math \
    -fno-finite-math-only -fsigned-zeros -ffp-contract=off -fno-math-errno";

/// clang warns when those undo a user's `-ffast-math`, under a name that changed in version 18.
const CLANG_OVERRIDING: &str =
    "-Wno-unknown-warning-option -Wno-overriding-t-option -Wno-overriding-option";

/// Since Visual Studio 2022, `/fp:precise` fuses nothing.
const MSVC_FLAGS: &str = "/std:c17 /O2 /fp:precise /utf-8";

/// The additions to WebAssembly that the C gets if Rust has them. None changes a result.
const WASM_FEATURES: &[&str] =
    &["atomics", "bulk-memory", "mutable-globals", "nontrapping-fptoint", "sign-ext", "simd128"];

/// The starts of user flags that are dropped, since no later flag undoes them on every compiler.
const DROPPED: &[&str] = &[
    "-DBOX2D_",
    "-DBOX3D_",
    "-DB2_",
    "-DB3_",
    "-Ofast",
    "-fapprox-func",
    "-fdenormal-fp-math",
    "-fexcess-precision",
    "-ffp-eval-method",
    "-ffp-model",
    "-fno-honor-",
    "-fsingle-precision-constant",
    "-mrelaxed-simd",
    "-Werror",
    "-GL",
    "-arch:",
    "-fp:",
];

pub(crate) struct Compiler {
    tool: cc::Tool,
    pub(crate) target: Target,
    /// native/ports.
    ports: PathBuf,
    /// What the compiler says it is, and a digest of the headers that stand in for its own, so that
    /// a change in either rebuilds everything.
    pub(crate) version: String,
    /// `BOXLOCK_ENGINE_FLAGS`, which come last and so can change the bits.
    pub(crate) overrides: Vec<String>,
    warnings_are_errors: bool,
}

impl Compiler {
    pub(crate) fn find(root: &Path, out: &Path) -> Result<Self> {
        let target = Target::from_cargo();
        let (triple, advice) = (target.triple.clone(), target.compiler_advice());
        let missing = |cause: String| {
            format!(
                "boxlock needs a C17 compiler for {triple}, and found none that works: {cause}\n\
                 {advice}, or name one in CC_{}.",
                triple.replace('-', "_")
            )
        };
        // Cargo's profile and RUSTFLAGS have no say: an unoptimised engine is of no use to anyone.
        let tool = cc::Build::new()
            .opt_level(3)
            .debug(false)
            .warnings(false)
            .inherit_rustflags(false)
            .cargo_warnings(false)
            .try_get_compiler()
            .map_err(|error| missing(error.to_string()))?;
        // MSVC has no such option, but prints its version when it complains.
        let banner = tool
            .to_command()
            .arg("--version")
            .output()
            .map_err(|error| missing(format!("{}: {error}", tool.path().display())))?;
        if !banner.status.success() && !tool.is_like_msvc() {
            return Err(missing(String::from_utf8_lossy(&banner.stderr).trim().to_owned()));
        }
        // A `CC` that was meant for the host would compile for the host.
        if target.is_wasm() && !tool.is_like_clang() {
            return Err(missing(format!("{} is not clang", tool.path().display())));
        }

        let (native, banner) = (root.join("native"), [banner.stdout, banner.stderr].concat());
        let mut compiler = Self {
            tool,
            target,
            ports: native.join("ports"),
            version: files::digest(&native, &["ports"])? + &String::from_utf8_lossy(&banner),
            overrides: Vec::new(),
            warnings_are_errors: setting("BOXLOCK_WERROR").is_some_and(|value| value == "1"),
        };
        compiler.try_requirements(out).map_err(missing)?;
        let overrides = setting("BOXLOCK_ENGINE_FLAGS").unwrap_or_default();
        compiler.overrides = overrides.split_whitespace().map(str::to_owned).collect();
        Ok(compiler)
    }

    fn try_requirements(&self, out: &Path) -> Result<()> {
        let mut command = self.command(Variant::Baseline);
        self.warn(&mut command, false);
        self.source(&mut command, &self.ports.join("requirements.c"));
        run(command.current_dir(out)).map(drop)
    }

    pub(crate) fn variants(&self) -> &'static [Variant] {
        if self.target.arch == "x86_64" {
            &[Variant::Baseline, Variant::Avx2]
        } else {
            &[Variant::Baseline]
        }
    }

    fn is_msvc(&self) -> bool {
        self.tool.is_like_msvc()
    }

    /// Whether a file can be given its own `-O`. That of `BOXLOCK_ENGINE_FLAGS` is the last word.
    pub(crate) fn takes_levels(&self) -> bool {
        !self.is_msvc() && !self.overrides.iter().any(|flag| flag.starts_with("-O"))
    }

    /// The compiler with every flag that bears on the generated code.
    pub(crate) fn command(&self, variant: Variant) -> Command {
        let base = self.tool.to_command();
        let mut command = Command::new(base.get_program());
        command.envs(base.get_envs().filter_map(|(name, value)| Some((name, value?))));
        command.args(base.get_args().filter(|flag| !self.drops(flag)));
        if self.is_msvc() {
            command.args(MSVC_FLAGS.split_whitespace());
            // Without an `/external:W`, cl ignores every `/external:I`.
            let is_clang = self.tool.is_like_clang_cl();
            command.arg(if is_clang { "/clang:-ffp-contract=off" } else { "/external:W0" });
        } else {
            command.args(GNU_FLAGS.split_whitespace());
            // Link-time optimisation would compile the code again under the linker's flags. Only in
            // WebAssembly has the linker no fused multiply-add to choose.
            command.args((!self.target.is_wasm()).then_some("-fno-lto"));
            // gcc's packing of short vectors into SIMD registers costs these engines up to 14%.
            command.args(self.tool.is_like_gnu().then_some("-fno-tree-slp-vectorize"));
            // Nothing reads the exception flags, and some targets lack them. Only without them can
            // a branch become a choice of lanes, which native/speed/spread.h asks for by a pragma.
            command.arg("-fno-trapping-math");
            command.args((variant == Variant::Avx2).then_some("-fopenmp-simd"));
            if variant == Variant::Avx2 && self.tool.is_like_gnu() {
                // gcc would clear and copy a small struct with `rep`, which is slow to start.
                let strategy = "vector_loop:512:noalign,libcall:-1:noalign";
                command.args(["memset", "memcpy"].map(|it| format!("-m{it}-strategy={strategy}")));
            }
        }
        command.args(self.architecture_flags(variant).split_whitespace());
        self.port(&mut command, variant);
        command.args(&self.overrides);
        command
    }

    /// Has gcc unroll upstream's loop over a contact's points, which native/speed/3d/prepare.h needs.
    pub(crate) fn unrolling(&self) -> Option<&'static str> {
        self.tool.is_like_gnu().then_some("--param=max-completely-peeled-insns=1000")
    }

    /// Makes up for what the target or its usual compiler lacks.
    fn port(&self, command: &mut Command, variant: Variant) {
        let target = &self.target;
        if target.needs_portable_vectors() {
            // Upstream looks at these only to choose its SSE2 code.
            command.args(["-DB2_CPU_X86_X64", "-DB3_CPU_X86_X64"]);
            command.arg("-I").arg(self.ports.join("vectors"));
        }
        if target.lacks_libc() {
            command.args(["-nostdlibinc", "-I"]).arg(self.ports.join("libc"));
        }
        if target.is_wasm() {
            let features = WASM_FEATURES.iter().filter(|name| target.has_feature(name));
            command.args(features.map(|name| format!("-m{name}")));
            // With simd128, this pass of clang 14 miscompiles Box3D's time of impact.
            command.arg("-fno-slp-vectorize");
        }
        if target.is_windows() && !self.is_msvc() {
            command.arg("-idirafter").arg(self.ports.join("mingw"));
            // On Windows, gcc may spill 32-byte vectors to a stack that is aligned to 16.
            if variant == Variant::Avx2 && self.tool.is_like_gnu() {
                command.arg("-Wa,-muse-unaligned-vector-move");
            }
        }
    }

    fn drops(&self, flag: &OsStr) -> bool {
        let flag = flag.to_string_lossy();
        let flag = if self.is_msvc() { flag.replacen('/', "-", 1) } else { flag.into_owned() };
        let names_processor = flag.starts_with("-march=") || flag.starts_with("-mcpu=");
        // `cc` turns warnings off with a flag that no later one undoes.
        matches!(&*flag, "-w" | "-W0")
            || DROPPED.iter().any(|start| flag.starts_with(start))
            || names_processor && matches!(&*self.target.arch, "x86_64" | "x86" | "aarch64")
    }

    /// Fused multiply-adds must be absent from the instruction set, not merely unwanted: gcc 12
    /// emits `vfmaddsub` in spite of `-ffp-contract=off`. `-mno-sse3` takes every later vector
    /// extension with it.
    fn architecture_flags(&self, variant: Variant) -> &'static str {
        match (&*self.target.arch, variant) {
            // clang-cl's /arch:AVX2 would bring FMA along.
            (_, Variant::Avx2) if self.tool.is_like_clang_cl() => "-mavx2 -mno-fma",
            (_, Variant::Avx2) if self.is_msvc() => "/arch:AVX2",
            _ if self.is_msvc() => "",
            (_, Variant::Avx2) => "-mfpmath=sse -mavx2 -mno-fma -mno-fma4 -mno-avx512f",
            ("x86_64" | "x86", _) => "-mfpmath=sse -msse2 -mno-sse3",
            // Armv8.3 has a fused complex multiply-add that gcc treats the same way.
            ("aarch64", _) if self.tool.is_like_gnu() => "-march=armv8-a",
            // Every Armv7 with hardware floats has this unit. NEON would flush denormals to zero.
            ("arm", _) if self.target.is_armv7_with_floats() => "-mfpu=vfpv3-d16",
            _ => "",
        }
    }

    /// Warnings are for our own files; upstream's are not ours to fix.
    pub(crate) fn warn(&self, command: &mut Command, ours: bool) {
        let (all, fatal): (&[&str], _) =
            if self.is_msvc() { (&["/W4"], "/WX") } else { (&["-Wall", "-Wextra"], "-Werror") };
        if ours {
            command.args(all).args(self.warnings_are_errors.then_some(fatal));
            if self.tool.is_like_clang() {
                command.args(CLANG_OVERRIDING.split_whitespace());
            }
        } else {
            command.arg("-w");
        }
    }

    /// Where warnings are to be errors, makes sure that one would be.
    pub(crate) fn try_a_warning(&self, out: &Path) -> Result<()> {
        if !self.warnings_are_errors {
            return Ok(());
        }
        let source = out.join("warning.c");
        files::write(&source, "void careless(void) { int unused; }\n")?;
        let mut command = self.command(Variant::Baseline);
        self.warn(&mut command, true);
        self.source(&mut command, &source);
        match run(command.current_dir(out)) {
            Ok(_) => {
                Err(format!("BOXLOCK_WERROR is set, but {} passes a warning", spell(&command)))
            }
            Err(_) => Ok(()),
        }
    }

    /// Adds a folder of headers whose warnings are not shown.
    pub(crate) fn system_headers(&self, command: &mut Command, dir: &Path) {
        command.arg(if self.is_msvc() { "/external:I" } else { "-isystem" }).arg(dir);
    }

    /// Compiles `source` to `object`, reading `header` before its first line.
    pub(crate) fn compile(&self, command: &mut Command, header: &str, source: &Path, object: &str) {
        if self.is_msvc() {
            command.args([format!("/FI{header}"), format!("/Fo{object}"), "-I.".to_owned()]);
        } else {
            command.args(["-include", header, "-o", object]);
        }
        self.source(command, source);
    }

    /// Ends a command line. clang-cl would take a path such as /Users for an option.
    fn source(&self, command: &mut Command, source: &Path) {
        command.arg("-c").args(self.tool.is_like_clang_cl().then_some("--")).arg(source);
    }
}

/// A command without its environment, which `cc` fills with all of the caller's, secrets included.
pub(crate) fn spell(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| format!("{word:?}")).collect::<Vec<_>>().join(" ")
}

/// Runs the compiler and returns its standard output. Its warnings become cargo's.
pub(crate) fn run(command: &mut Command) -> Result<String> {
    let line = spell(command);
    let output = command.output().map_err(|error| format!("{line} did not start: {error}"))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    // cl reports on standard output, unless that holds preprocessed source. It also names each file.
    let preprocesses = command.get_args().any(|flag| flag == "-E");
    let source = command.get_args().last().map(|path| files::file_name(path.as_ref()));
    let report: Vec<&str> = (stderr.lines().chain(stdout.lines().filter(|_| !preprocesses)))
        .filter(|line| Some(line.trim()) != source.as_deref())
        .collect();
    if !output.status.success() {
        let (status, report) = (output.status, report.join("\n"));
        return Err(format!(
            "the C compiler failed ({status}).\n{report}\nThe command was: {line}"
        ));
    }
    for line in report {
        println!("cargo::warning={line}");
    }
    Ok(stdout.into_owned())
}
