//! A failure damages no file.

use crate::sandbox::{GREETING, HELLO, Sandbox};

#[test]
fn a_bad_carrier_leaves_the_old_output_and_no_draft() {
    let sandbox = Sandbox::new();
    sandbox.write("out.png", "old");
    for kind in ["png", "jpg"] {
        let photo = sandbox.read(&format!("photo.{kind}"));
        sandbox.write(&format!("cut.{kind}"), &photo[..photo.len() - 40]);
    }
    let before = sandbox.files();
    for (carrier, cause) in [
        ("missing.png", "error[read-failed]"),
        (".", "error[read-failed]"),
        ("cut.png", "cut.png: the image is cut off"),
        ("cut.jpg", "cut.jpg: the image is cut off"),
        ("hello.bf", "not an image"),
    ] {
        sandbox.run(&format!("compile hello.bf --carrier {carrier} -o out.png")).fails(1, cause);
    }
    sandbox.run("compile hello.bf -o nowhere/out.png").fails(1, "create its folder");
    assert!(sandbox.files() == before);
}

#[test]
fn replacing_the_carrier_or_the_input_takes_force() {
    let sandbox = Sandbox::new();
    std::fs::hard_link(sandbox.path("photo.png"), sandbox.path("twin.png")).unwrap();
    let before = sandbox.files();
    for output in ["photo.png", "./photo.png", "twin.png"] {
        sandbox
            .run(&format!("compile hello.bf --carrier photo.png -o {output}"))
            .fails(1, "same file as the carrier");
    }
    for line in
        ["compile hello.bf -o hello.bf", "compile photo.png", "decompile hello.bf -o hello.bf"]
    {
        sandbox.run(line).fails(1, "same file as the input");
    }
    assert!(sandbox.files() == before);

    sandbox.run("compile hello.bf --carrier photo.png -o photo.png --force").text();
    assert_eq!(sandbox.run("run photo.png").text(), GREETING);
}

#[test]
fn the_null_device_is_an_output_and_an_empty_input() {
    let (sandbox, null) = (Sandbox::new(), if cfg!(windows) { "NUL" } else { "/dev/null" });
    let before = sandbox.files();
    assert_eq!(sandbox.run(&format!("run hello.bf -o {null}")).text(), "");
    assert_eq!(sandbox.run(&format!("run {null} --from bf -o {null}")).text(), "");
    assert!(sandbox.files() == before);
}

#[test]
fn two_pipes_are_not_one_file() {
    assert_eq!(Sandbox::new().pipe("run - -o -", HELLO).text(), GREETING);
}

#[test]
#[cfg(any(windows, target_os = "macos"))]
fn an_output_keeps_its_access_control_list() {
    let (set, show): (&[_], &[_]) = if cfg!(windows) {
        (&["icacls", "a.png", "/inheritance:r", "/grant", "*S-1-1-0:F"], &["icacls", "a.png"])
    } else {
        (&["chmod", "+a", "everyone deny execute", "a.png"], &["sh", "-c", "ls -le a.png | sed 1d"])
    };
    let sandbox = Sandbox::new();
    let run = |words: &[&str]| {
        let mut command = std::process::Command::new(words[0]);
        command.args(&words[1..]).current_dir(sandbox.path("")).output().unwrap().stdout
    };
    sandbox.write("a.png", "old");
    let [usual, _, list] = [show, set, show].map(run);
    assert_ne!(list, usual);
    sandbox.run("compile hello.bf -o a.png").text();
    assert_eq!(run(show), list);
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::*;
    use crate::sandbox::Outcome;

    #[test]
    fn a_disk_that_fills_up_leaves_the_old_output_and_no_draft() {
        let sandbox = Sandbox::new();
        let before = sandbox.write("out.png", "old").files();
        for size in ["60x60", "900x900"] {
            let script = format!(
                r#"trap '' XFSZ; ulimit -f 1; "$0" compile hello.bf --size {size} -o out.png"#
            );
            sandbox.shell(&script).fails(1, "free some space");
        }
        assert!(sandbox.files() == before);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_standard_output_is_an_error_for_every_command() {
        let sandbox = Sandbox::new();
        sandbox.write("open.bf", "[");
        for line in [
            "run hello.bf",
            "compile hello.bf -o -",
            "decompile hello.bf",
            "inspect hello.bf",
            "check open.bf --format json",
        ] {
            sandbox.shell(&format!(r#""$0" {line} >/dev/full"#)).fails(1, "write-failed");
        }
    }

    #[test]
    fn a_closed_pipe_ends_the_program_quietly() {
        let sandbox = Sandbox::new();
        sandbox.write("endless.bf", "+[.]");
        for line in [
            "run endless.bf",
            "compile hello.bf --size 2000x2000 --emit ascii",
            "compile hello.bf --size 2000x2000 -o -",
        ] {
            let outcome =
                sandbox.shell(&format!(r#"("$0" {line}; echo "status $?" >&2) | head -c 1"#));
            assert_eq!(outcome.stderr, "status 0\n");
        }
    }

    #[test]
    fn a_closed_pipe_does_not_hide_a_fault_from_check() {
        let sandbox = Sandbox::new();
        sandbox.write("warned.txt", "+").write("faulty.bf", "]");
        // More warnings than a pipe holds, so the reader is gone before the fault is reached.
        let files = "warned.txt ".repeat(2000) + "faulty.bf";
        let outcome = sandbox.shell(&format!(
            r#"("$0" check --format json {files}; echo "status $?" >&2) | head -c 1"#
        ));
        assert_eq!(outcome.stderr, "status 1\n");
    }

    #[test]
    fn links_and_redirections_do_not_hide_the_input() {
        let sandbox = Sandbox::new();
        symlink("photo.png", sandbox.path("link.png")).unwrap();
        let before = sandbox.files();
        for line in [
            "hello.bf --carrier photo.png -o link.png",
            "- -o hello.bf <hello.bf",
            "hello.bf --emit bf >>hello.bf",
        ] {
            sandbox.shell(&format!(r#""$0" compile {line}"#)).fails(1, "would-overwrite");
        }
        assert!(sandbox.files() == before);
    }

    #[test]
    fn a_named_stream_keeps_what_its_file_already_holds() {
        for (script, expected) in [
            (r#""$0" decompile a.bf -o /dev/stdout >>log"#, "old\n+.\n"),
            (r#""$0" decompile a.bf -o /dev/stderr 2>>log"#, "old\n+.\n"),
            (r#""$0" decompile a.bf -o /dev/fd/3 3>>log"#, "old\n+.\n"),
            (r#""$0" decompile a.bf -o /dev/fd/3 3>log"#, "+.\n"),
            (r#"{ echo a; "$0" decompile a.bf -o /dev/stdout; echo z; } >log"#, "a\n+.\nz\n"),
        ] {
            let sandbox = Sandbox::new();
            sandbox.write("a.bf", "+.").write("log", "old\n").shell(script).text();
            assert_eq!(sandbox.read("log"), expected.as_bytes(), "{script}");
        }
    }

    #[test]
    fn a_named_stream_gives_no_name_to_an_image() {
        Sandbox::new().shell(r#""$0" compile /dev/fd/3 3<hello.bf"#).fails(2, "needs a name");
    }

    #[test]
    fn a_circle_of_links_is_an_error() {
        let sandbox = Sandbox::new();
        symlink("loop.png", sandbox.path("loop.png")).unwrap();
        sandbox.run("compile hello.bf -o loop.png").fails(1, "write-failed");
    }

    #[test]
    fn an_output_keeps_its_link_and_its_permissions() {
        let sandbox = Sandbox::new();
        let mode = || fs::metadata(sandbox.path("real.png")).unwrap().permissions().mode() & 0o777;
        symlink("real.png", sandbox.path("link.png")).unwrap();
        sandbox.shell(r#"umask 027; "$0" compile hello.bf -o link.png"#).text();
        assert_eq!(mode(), 0o640);
        sandbox.shell(r#"umask 0; "$0" compile hello.bf -o link.png"#).text();
        assert_eq!(mode(), 0o640);
        assert!(sandbox.path("link.png").is_symlink());
        assert_eq!(sandbox.run("run real.png").text(), GREETING);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn an_output_keeps_its_access_control_list_or_its_lack_of_one() {
        use rustix::fs::{XattrFlags, getxattr, setxattr};

        // The owner and user 1234 may read and write, and the group may not.
        let entries = [(1u16, 6u16, !0u32), (2, 6, 1234), (4, 0, !0), (16, 6, !0), (32, 0, !0)];
        let entries = entries.map(|(tag, rights, id)| {
            [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
        });
        let list = [2u32.to_le_bytes().into(), entries.concat()].concat();
        let (sandbox, access) = (Sandbox::new(), "system.posix_acl_access");
        sandbox.write("shared.png", "old").write("plain.png", "old");
        let set = |file, name| setxattr(sandbox.path(file), name, &list, XattrFlags::empty());
        if set("shared.png", access).is_err() {
            return eprintln!("skipped: this file system has no access control lists");
        }
        let list_after_compiling = |file| {
            sandbox.run(&format!("compile hello.bf -o {file}")).text();
            let mut found = [0; 64];
            getxattr(sandbox.path(file), access, &mut found[..]).map(|it| found[..it].to_vec()).ok()
        };
        assert_eq!(list_after_compiling("shared.png").as_ref(), Some(&list));
        set(".", "system.posix_acl_default").unwrap();
        assert_eq!(list_after_compiling("plain.png"), None);
    }

    #[test]
    fn an_output_keeps_its_owner() {
        let sandbox = Sandbox::new();
        let path = sandbox.write("a.png", "old").path("a.png");
        if chown(&path, Some(1234), Some(5678)).is_err() {
            return eprintln!("skipped: only root can give a file away");
        }
        sandbox.run("compile hello.bf -o a.png").text();
        let new = path.metadata().unwrap();
        assert!(new.len() > 3 && (new.uid(), new.gid()) == (1234, 5678));
    }

    #[test]
    fn a_read_only_folder_gets_the_blame_for_a_writable_file() {
        let sandbox = Sandbox::new();
        // Root may write anywhere, so another user runs a copy that it can reach.
        let setup = r#"mkdir shut; echo old >shut/a.bf; cp "$0" boustro
            chmod 666 shut/a.bf; chmod 555 shut; chmod 755 . boustro hello.bf"#;
        sandbox.shell(setup).text();
        let mut command = Command::new(sandbox.path("boustro"));
        command.args(["decompile", "hello.bf", "-o", "shut/a.bf"]).current_dir(sandbox.path("."));
        if sandbox.path("shut").metadata().unwrap().uid() == 0 {
            command.uid(65534);
        }
        let outcome = Outcome::of(command, Vec::new());
        sandbox.shell("chmod 755 shut").text();
        outcome.fails(1, "cannot create or replace a file in the folder");
        outcome.fails(1, "/shut`");
        assert_eq!(sandbox.read("shut/a.bf"), b"old\n");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_compile_that_is_stopped_halfway_leaves_the_old_output_and_no_draft() {
        use std::os::unix::process::ExitStatusExt;

        let sandbox = Sandbox::new();
        let before = sandbox.write("a.png", "old").files();
        for (name, number) in [("TERM", 15), ("KILL", 9)] {
            let mut compile =
                sandbox.command("compile hello.bf --size 15000x15000 -o a.png").spawn().unwrap();
            let id = compile.id();
            let is_the_draft = |open: fs::DirEntry| {
                fs::read_link(open.path()).is_ok_and(|file| file.starts_with(sandbox.path("")))
                    && fs::metadata(open.path()).is_ok_and(|file| file.len() > 50_000)
            };
            while !fs::read_dir(format!("/proc/{id}/fd")).unwrap().flatten().any(is_the_draft) {
                assert!(compile.try_wait().unwrap().is_none());
            }
            sandbox.shell(&format!("kill -{name} {id}")).text();
            assert_eq!(compile.wait().unwrap().signal(), Some(number));
            assert!(sandbox.files() == before, "{name}");
        }
    }

    #[test]
    fn an_endless_input_is_refused() {
        Sandbox::new().shell(r#""$0" check - </dev/zero"#).fails(1, "larger than 256 MiB");
    }
}
