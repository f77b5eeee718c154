//! One static library: an engine, our changes to it and the facade, compiled for one variant.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs, thread};

use super::changes::{self, Lanes};
use super::compiler::{self, Compiler, Variant};
use super::env::{Result, cargo_var};
use super::sources::Tree;
use super::{files, symbols};

/// Files that are compiled alike, and again when any of them changes.
struct Group {
    name: &'static str,
    files: Vec<PathBuf>,
    /// Covers the files and all that they include.
    digest: String,
    /// Flags beside those of the whole library.
    flags: Vec<String>,
    is_upstream: bool,
}

pub(crate) struct Library<'a> {
    tree: &'a Tree,
    variant: Variant,
    lanes: Option<Lanes>,
    compiler: &'a Compiler,
    native: PathBuf,
    /// Such as `d2_avx2`.
    name: String,
    /// Where the compiler runs, so that its command lines are the same from one target folder to
    /// the next and a compiler cache can serve them.
    dir: PathBuf,
}

impl<'a> Library<'a> {
    pub(crate) fn new(
        tree: &'a Tree,
        variant: Variant,
        compiler: &'a Compiler,
        root: &Path,
        out: &Path,
    ) -> Self {
        let name = format!("d{}_{}", tree.engine.dimension(), variant.name());
        let lanes = Lanes::of(tree, variant);
        Self {
            tree,
            variant,
            lanes,
            compiler,
            native: root.join("native"),
            dir: out.join(&name),
            name,
        }
    }

    /// Compiles what is out of date, archives the objects and tells cargo to link them.
    pub(crate) fn build(&self) -> Result<()> {
        let prefix = format!("boxlock_{}", self.name);
        // Each group renames its own globals and those of the groups before it, so that a new
        // function in the facade does not compile the engine again.
        let redirects = changes::redirects(self.tree.engine, self.lanes);
        let mut globals: BTreeSet<String> =
            redirects.iter().map(|redirect| redirect.to.to_owned()).collect();
        let (mut objects, mut jobs) = (Vec::new(), Vec::new());
        for group in self.groups()? {
            globals.extend(self.globals(&group)?);
            let (header, renames) =
                (format!("{}_names.h", group.name), symbols::header(&prefix, &globals));
            files::write(&self.dir.join(&header), &renames)?;
            let inputs = files::sha256(
                [&*self.compiler.version, &self.tree.digest, &group.digest, &renames].concat(),
            );

            for file in &group.files {
                let folder = files::file_name(file.parent().unwrap_or(file));
                let object = format!("{}-{folder}-{}.o", group.name, files::file_name(file));
                let mut command = self.command(&group);
                self.compiler.warn(&mut command, !group.is_upstream);
                let mut holds = changes::included_sources(file)?;
                holds.extend(group.is_upstream.then(|| files::file_name(file)));
                for redirect in
                    redirects.iter().filter(|it| holds.iter().any(|name| name == it.file))
                {
                    let dimension = self.tree.engine.dimension();
                    command.arg(format!("-Db{dimension}{}={}", redirect.from, redirect.to));
                }
                command.args(self.lighter(&group, file).split_whitespace());
                self.compiler.compile(&mut command, &header, file, &object);
                objects.push(self.dir.join(&object));
                jobs.push(Job { command, output: self.dir.join(object), inputs: inputs.clone() });
            }
        }
        run_all(jobs)?;
        cc::Build::new()
            .objects(objects)
            .try_compile(&prefix)
            .map_err(|error| format!("archiving {prefix}: {error}"))
    }

    fn groups(&self) -> Result<Vec<Group>> {
        let (native, engine) = (&self.native, self.tree.engine);
        let mut changes = self.ours("guards")?;
        changes.digest += &files::digest(native, &["speed"])?;
        if let Some(lanes) = self.lanes {
            changes.files.extend(lanes.stand_ins(engine, native)?);
            changes.flags.extend(self.compiler.unrolling().map(str::to_owned));
        }
        let facade = self.ours("facade")?;

        let mut sources = files::c_files(&self.tree.dir.join("src"))?;
        for ours in changes.files.iter().chain(&facade.files) {
            let included = changes::included_sources(ours)?;
            sources.retain(|source| !included.contains(&files::file_name(source)));
        }
        let upstream = Group {
            name: "engine",
            files: sources,
            digest: self.tree.digest.clone(),
            flags: Vec::new(),
            is_upstream: true,
        };
        let mut groups = vec![upstream, changes, facade];
        if env::var_os("CARGO_FEATURE_PARITY").is_some() {
            groups.push(self.ours("probes")?);
        }
        Ok(groups)
    }

    /// A folder of native/: its own files, those of its `2d` or `3d` folder, and those of the
    /// facade's parts.
    fn ours(&self, name: &'static str) -> Result<Group> {
        let dir = self.native.join(name);
        let dimension = self.tree.engine.dimension();
        let folders = ["", &format!("{dimension}d"), "portable", "state"];
        let files = folders.map(|folder| files::c_files(&dir.join(folder)));
        let files = files.into_iter().collect::<Result<Vec<_>>>()?.concat();
        let mut flags = vec![format!("-DBL_DIMENSION={dimension}")];
        // A stand-in there would find itself in place of upstream's file.
        flags.extend((name != "guards").then(|| format!("-I{}", dir.display())));
        Ok(Group {
            name,
            files,
            digest: files::digest(&self.native, &[name])?,
            flags,
            is_upstream: false,
        })
    }

    /// Flags for code in which little or none of a game's time is spent. They make the build shorter,
    /// and a web page's download smaller.
    fn lighter(&self, group: &Group, file: &Path) -> &'static str {
        let never_runs = group.is_upstream && changes::UNUSED.iter().any(|it| file.ends_with(it));
        let is_fallback = self.compiler.variants().last() != Some(&self.variant);
        match (self.compiler.target.is_wasm(), group.name) {
            _ if !self.compiler.takes_levels() => "",
            // Link-time optimisation would copy upstream's recorder into every setter.
            (true, _) if never_runs => "-Oz -fno-inline",
            (true, "facade" | "probes") => "-Oz",
            (false, _) if never_runs => "-O0",
            (false, "probes") => "-O1",
            (false, _) if is_fallback => "-O2",
            _ => "",
        }
    }

    fn command(&self, group: &Group) -> Command {
        let engine = self.tree.engine;
        let mut command = self.compiler.command(self.variant);
        command.current_dir(&self.dir);
        command.args(changes::defines(engine, self.lanes)).args(&group.flags);
        for folder in ["include", "src"] {
            self.compiler.system_headers(&mut command, &self.tree.dir.join(folder));
        }
        command
    }

    /// The globals that a group declares, from one run of the preprocessor over all its files.
    fn globals(&self, group: &Group) -> Result<BTreeSet<String>> {
        let all = format!("{}_all.c", group.name);
        let includes: String =
            group.files.iter().map(|file| format!("#include \"{}\"\n", file.display())).collect();
        files::write(&self.dir.join(&all), &includes)?;
        let mut command = self.command(group);
        command.args(["-w", "-E", &all]);

        let list = self.dir.join(format!("{}_names.txt", group.name));
        let inputs =
            [&*self.compiler.version, &self.tree.digest, &group.digest, &includes].concat();
        Job { command, output: list.clone(), inputs }.run(|source| {
            files::write(
                &list,
                &symbols::globals(&source).into_iter().collect::<Vec<_>>().join("\n"),
            )
        })?;
        Ok(files::read(&list)?.lines().map(str::to_owned).collect())
    }
}

/// A run of the compiler that makes one file.
struct Job {
    command: Command,
    output: PathBuf,
    /// Stands for everything but the command that the output depends on.
    inputs: String,
}

impl Job {
    /// Runs the command and hands `finish` what it printed, unless the output is up to date.
    fn run(mut self, finish: impl FnOnce(String) -> Result<()>) -> Result<()> {
        let stamp = files::sha256(format!("{} {}", compiler::spell(&self.command), self.inputs));
        let stamp_path = self.output.with_extension("stamp");
        if self.output.is_file() && files::read(&stamp_path).is_ok_and(|old| old == stamp) {
            return Ok(());
        }
        // An interrupted build must not leave a new output under the old stamp.
        fs::remove_file(&stamp_path).ok();
        finish(compiler::run(&mut self.command)?)?;
        files::write(&stamp_path, &stamp)
    }
}

/// Runs as many jobs at a time as cargo allows, and starts no more after a failure.
fn run_all(jobs: Vec<Job>) -> Result<()> {
    let queue = Mutex::new(jobs);
    let queue = || queue.lock().expect("no thread panics with the queue locked");
    let next = || queue().pop();
    let work = || {
        while let Some(job) = next() {
            job.run(|_| Ok(())).inspect_err(|_| queue().clear())?;
        }
        Ok(())
    };
    thread::scope(|scope| {
        let count = cargo_var("NUM_JOBS").parse().unwrap_or(1);
        let workers: Vec<_> = (0..count).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a compile job panicked"))
    })
}
