//! The program's arguments and output, where there is an operating system.

pub fn start() -> Vec<String> {
    std::env::args().skip(1).collect()
}

pub fn print(text: &str) {
    print!("{text}");
}
