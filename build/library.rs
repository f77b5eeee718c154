//! One static library: an engine, its tuning and the facade, compiled for one variant.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs, thread};

use super::compiler::{self, Compiler, Variant};
use super::env::{Result, cargo_var};
use super::sources::Tree;
use super::tuning::{self, Lanes};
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
        let redirects = tuning::redirects(self.tree.engine, self.lanes);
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
                for redirect in redirects
                    .iter()
                    .filter(|redirect| group.is_upstream && file.ends_with(redirect.file))
                {
                    let dimension = self.tree.engine.dimension();
                    command.arg(format!("-Db{dimension}{}={}", redirect.from, redirect.to));
                }
                // It never runs, and link-time optimisation would copy it into every setter.
                if self.compiler.target.is_wasm() && file.ends_with("recording.c") {
                    command.args(["-Oz", "-fno-inline"]);
                }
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
        let mut tuning = self.ours("tuning")?;
        let mut sources = files::c_files(&self.tree.dir.join("src"))?;
        sources.retain(|source| !source.ends_with(tuning::INCLUDED_BY_FACADE));
        if let Some(lanes) = self.lanes {
            for stand_in in
                files::c_files(&self.native.join("tuning").join(lanes.folder(self.tree.engine)))?
            {
                sources.retain(|source| source.file_name() != stand_in.file_name());
                tuning.files.push(stand_in);
            }
        }
        let upstream = Group {
            name: "engine",
            files: sources,
            digest: self.tree.digest.clone(),
            flags: Vec::new(),
            is_upstream: true,
        };
        let mut facade = self.ours("facade")?;
        // A page must download it, and little of a step's time is spent there.
        facade.flags.extend(self.compiler.target.is_wasm().then(|| "-Oz".to_owned()));
        let mut groups = vec![upstream, tuning, facade];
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
        let flags = vec![format!("-DBL_DIMENSION={dimension}"), format!("-I{}", dir.display())];
        Ok(Group {
            name,
            files,
            digest: files::digest(&self.native, &[name])?,
            flags,
            is_upstream: false,
        })
    }

    fn command(&self, group: &Group) -> Command {
        let engine = self.tree.engine;
        let mut command = self.compiler.command(self.variant);
        command.current_dir(&self.dir);
        command.args(tuning::defines(engine, self.lanes)).args(&group.flags);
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
