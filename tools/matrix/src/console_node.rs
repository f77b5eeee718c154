//! The program's arguments and output in WebAssembly, where tools/matrix/node.mjs supplies them.

#[link(wasm_import_module = "console")]
unsafe extern "C" {
    fn read_arguments(text: *mut u8, capacity: usize) -> usize;
    fn write_output(text: *const u8, length: usize);
}

/// Makes a panic show its message, and returns the arguments.
pub fn start() -> Vec<String> {
    std::panic::set_hook(Box::new(|panic| print(&format!("{panic}\n"))));
    let mut text = [0; 256];
    // SAFETY: it writes no more than the capacity.
    let length = unsafe { read_arguments(text.as_mut_ptr(), text.len()) };
    String::from_utf8_lossy(&text[..length]).split_whitespace().map(str::to_owned).collect()
}

pub fn print(text: &str) {
    // SAFETY: it only reads the text.
    unsafe { write_output(text.as_ptr(), text.len()) }
}
