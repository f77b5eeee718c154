//! Has the linker send boxlock's calls of each engine's step through src/engine_clock.rs.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(engine_clock)");
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "linux" && target("ARCH") == "x86_64" {
        println!("cargo::rustc-cfg=engine_clock");
        for n in [2, 3] {
            println!("cargo::rustc-link-arg=-Wl,--wrap=boxlock_d{n}_avx2_b{n}World_Step");
        }
    }
}
