//! Part of each program's build script. Windows gives a main thread 1 MiB of stack, and reading the
//! deepest pack that is allowed takes more. This gives it the 8 MiB that it has elsewhere.

pub fn main() {
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.contains("windows") {
        let flag = if target.ends_with("msvc") { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{}", 8 << 20);
    }
    println!("cargo::rerun-if-changed=../cli/main_stack.rs");
}
