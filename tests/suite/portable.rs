//! Snapshots and checkpoints as files. The arbitrary runs and the determinism matrix prove that they
//! are exact.

use std::io::{self, Read, Write};

use boxlock::portable::{Header, Options};
use boxlock::*;
use serde::{Deserialize, Serialize};

use crate::arbitrary::{Front, Opened};
use crate::common::*;
use crate::large_levels::{TILES, level};

fn file_of<D: Dimension>(snapshot: &Snapshot<D>, options: Options<'_, D>) -> Vec<u8> {
    let mut file = Vec::new();
    snapshot.write_with(&mut file, options).unwrap();
    file
}

fn session_of<D: Dimension>(snapshot: &Snapshot<D>) -> Session<D> {
    let mut world = Session::new(*snapshot.config()).unwrap();
    world.restore(snapshot).unwrap();
    world
}

/// Three boxes that have just landed on each other, and their file.
fn stack<D: Dimension>() -> (Session<D>, Vec<u8>) {
    let mut world = grounded();
    (2..5).for_each(|id| world.spawn(id, unit_box(0.1 * id as f32, id as f32 - 1.45)).unwrap());
    steps(&mut world, 20);
    let file = file_of(&world.snapshot(), Options::default());
    (world, file)
}

fn read<D: Dimension>(file: &[u8]) -> Result<Snapshot<D>> {
    Snapshot::read_from(file)
}

/// Moves a byte at a time, and is interrupted before each.
struct Trickle<T>(T, bool);

impl<T> Trickle<T> {
    fn turn(&mut self, pass: impl FnOnce(&mut T) -> io::Result<usize>) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 { Err(io::ErrorKind::Interrupted.into()) } else { pass(&mut self.0) }
    }
}

impl<T: Read> Read for Trickle<T> {
    fn read(&mut self, to: &mut [u8]) -> io::Result<usize> {
        let count = to.len().min(1);
        self.turn(|stream| stream.read(&mut to[..count]))
    }
}

impl<T: Write> Write for Trickle<T> {
    fn write(&mut self, from: &[u8]) -> io::Result<usize> {
        self.turn(|stream| stream.write(&from[..1]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[derive(Clone, Default, PartialEq, Debug, Serialize, Deserialize)]
struct Cannon {
    fired: u64,
    name: String,
}

impl<D: Dimension> Game<D> for Cannon {
    type Input = f32;

    fn apply(&mut self, world: &mut Editor<'_, D>, x: &f32) -> Result<()> {
        self.fired += 1;
        world.spawn(self.fired, ball(*x, 3.0))
    }

    fn checksum(&self) -> u64 {
        self.fired
    }
}

in_both_dimensions! {
    fn files_follow_each_other_on_any_stream<D>() {
        let (mut world, first) = stack::<D>();
        let mut stream = Trickle(Vec::new(), false);
        world.snapshot().write_to(&mut stream).unwrap();
        assert_eq!(stream.0, first);
        world.step().unwrap();
        world.snapshot().write_to(&mut stream).unwrap();

        let mut stream = Trickle(stream.0.as_slice(), false);
        let ticks = [(); 2].map(|()| Snapshot::<D>::read_from(&mut stream).unwrap().tick());
        assert_eq!(ticks, [20, 21]);
        assert!(refusal(Snapshot::<D>::read_from(&mut stream)).contains("is empty"));
        let full = world.snapshot().write_to(&mut [0; 50][..]).unwrap_err();
        assert_eq!(full.code(), "io");
    }

    fn a_header_is_read_alone<D>() {
        let header = Header::read_from(&stack::<D>().1[..100]).unwrap();
        assert_eq!((usize::from(header.dimension), header.tick), (D::N, 20));
        assert_eq!(header.simulation_version, SIMULATION_VERSION);
        assert!(!header.has_game && !header.has_base);
    }

    fn the_bytes_do_not_depend_on_slots_workers_or_history<D>() {
        let build = |config: Config<D>, order: [u64; 3]| {
            let mut world = Session::new(config).unwrap();
            // Each is disabled, since the order in which bodies enter a tree is part of the state.
            let body = |id| ball(id as f32, 0.0).enabled(false);
            order.into_iter().for_each(|id| world.spawn(id, body(id)).unwrap());
            file_of(&world.snapshot(), Options::default())
        };
        let other = Config::default().workers(2).history_ticks(7).simd(Simd::Baseline);
        assert_eq!(build(Config::default(), [1, 2, 3]), build(other, [3, 1, 2]));
    }

    fn every_cut_and_every_changed_byte_is_refused<D>() {
        let (_, file) = stack::<D>();
        for at in 1..file.len() {
            assert!(refusal(read::<D>(&file[..at])).contains("cut short"), "at {at}");
            let mut damaged = file.clone();
            damaged[at] ^= 1 << (at % 8);
            let message = refusal(read::<D>(&damaged));
            let causes = ["damaged", "not a boxlock snapshot", "format version"];
            assert!(causes.iter().any(|cause| message.contains(cause)), "at {at}: {message}");
        }
        assert!(refusal(read::<D>(b"{\"boxlock\":1}\n")).contains("not a boxlock snapshot"));
        let as_text = [b"boxlock\r\n", &file[8..]].concat();
        assert!(refusal(read::<D>(&as_text)).contains("changed as text"));
    }

    fn a_forged_header_is_refused_with_its_cause<D>() {
        let opened = Opened::new(&stack::<D>().1);
        read::<D>(&opened.clone().sealed(|_| ())).unwrap();
        let refused = |lie: fn(&mut Front)| refusal(read::<D>(&opened.clone().sealed(lie)));
        assert!(refused(|(head, _)| head.0 ^= 1).contains(&format!("must be {}D", D::N)));
        assert!(refused(|(head, _)| head.2 += 1).contains("not of its world"));
        assert!(refused(|(_, sizes)| sizes[0][0] += 1).contains("does not unpack"));
        assert!(refused(|(_, sizes)| sizes[2][1] -= 1).contains("does not unpack"));
        assert!(refused(|(_, sizes)| sizes[0][0] = u32::MAX).contains("bytes in a snapshot"));
        assert!(refused(|(_, sizes)| sizes[3][2] = 1 << 30).contains("cut short"));
    }

    fn a_limit_on_size_holds_for_writer_and_reader<D>() {
        let (world, file) = stack::<D>();
        let size: usize = Opened::new(&file).sections.iter().map(Vec::len).sum();
        let [enough, short] = [size, size - 1].map(|most| Options::default().max_bytes(most));
        Snapshot::<D>::read_with(file.as_slice(), enough).unwrap();
        assert_eq!(Snapshot::<D>::read_with(&file[..100], short).unwrap_err().code(), "limit");
        let mut written = Vec::new();
        assert_eq!(world.snapshot().write_with(&mut written, short).unwrap_err().code(), "limit");
        assert!(written.is_empty());
    }

    fn the_scene_outlives_the_engine<D>() {
        let (world, file) = stack::<D>();
        let mut opened = Opened::new(&file);
        opened.sections[2] = b"what another engine keeps".to_vec();
        let file = opened.sealed(|(head, _)| head.4[0] ^= 1);
        assert!(refusal(read::<D>(&file)).contains("only its scene"));

        let scene = Snapshot::read_with(file.as_slice(), Options::default().scene_only(true));
        let mut rebuilt = session_of::<D>(&scene.unwrap());
        for id in 1..5 {
            assert_eq!(position(&rebuilt, id), position(&world, id));
            assert_eq!(velocity(&rebuilt, id), velocity(&world, id));
            assert_eq!(rebuilt.shape(id, 0), world.shape(id, 0));
        }
        steps(&mut rebuilt, 30);
        assert_eq!((rebuilt.tick(), rebuilt.contacts()), (50, world.contacts()));
    }

    fn against_a_base_a_file_holds_what_differs<D>() {
        let mut world = level::<D>(2000);
        let base = world.snapshot();
        world.remove(TILES + 1500).unwrap();
        steps(&mut world, 30);
        let against = Options::default().base(&base);
        let (whole, part) = (file_of(&world.snapshot(), Options::default()), file_of(&world.snapshot(), against));
        assert!(part.len() < 6000 && part.len() < whole.len() / 4, "{} of {}", part.len(), whole.len());

        // The reader may have built the level for itself, or have read it.
        let built = level::<D>(2000).snapshot();
        let sent = read(&file_of(&base, Options::default())).unwrap();
        for base in [built, sent] {
            let read = Snapshot::read_with(part.as_slice(), Options::default().base(&base));
            assert_eq!(file_of(&read.unwrap(), Options::default()), whole);
        }
        let wrong = level::<D>(1999).snapshot();
        for options in [Options::default(), Options::default().base(&wrong)] {
            assert_eq!(Snapshot::read_with(part.as_slice(), options).unwrap_err(), Error::WrongBase);
        }
    }

    fn an_unstable_world_is_not_written<D>() {
        let mut world = grounded::<D>();
        let error = crate::sessions::blow_up(&mut world);
        assert_eq!(world.snapshot().write_to(Vec::new()), Err(error));
    }

    fn a_checkpoint_keeps_its_game_and_what_is_scheduled<D>() {
        let cannon = Cannon { fired: 0, name: "Bertha".to_owned() };
        let mut ours = Timeline::<D, _>::with_game(Config::default(), cannon).unwrap();
        ours.step().unwrap();
        ours.input(1.0).unwrap();
        ours.schedule(3, Action::Input(5.0)).unwrap();
        ours.schedule(4, Command::Remove { entity: 1 }).unwrap();
        let mut file = Vec::new();
        ours.save().write_to(&mut file).unwrap();

        let mut theirs = Timeline::<D, _>::with_game(Config::default(), Cannon::default()).unwrap();
        theirs.restore(&Checkpoint::read_from(file.as_slice()).unwrap()).unwrap();
        for _ in 0..6 {
            ours.step().unwrap();
            theirs.step().unwrap();
            assert_eq!(theirs.digest(), ours.digest());
        }
        assert_eq!(theirs.game(), &Cannon { fired: 2, name: "Bertha".to_owned() });
        assert_eq!((theirs.contains(1), theirs.contains(2)), (false, true));

        assert!(Header::read_from(file.as_slice()).unwrap().has_game);
        assert_eq!(read::<D>(&file).unwrap().tick(), 1);
        assert!(refusal(Checkpoint::<D>::read_from(file.as_slice())).contains("another game"));
        let bare = stack::<D>().1;
        assert!(refusal(Checkpoint::<D, Cannon>::read_from(bare.as_slice())).contains("no game"));
        assert_eq!(Checkpoint::<D>::read_from(bare.as_slice()).unwrap().snapshot().tick(), 20);
    }
}
