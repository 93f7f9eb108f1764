"""A clone and a tarball each build and install, and the result needs neither."""
import shutil

from tests.support.program import ROOT, ProgramTest


class Install(ProgramTest):
    def install(self, source, prefix):
        # Meson finds ccache, and the two builds then compile each file only once between them.
        self.env["CCACHE_BASEDIR"] = str(self.folder / source)
        self.shell(f"meson setup {source}/b {source} -Doptimization=0 --prefix \"$PWD/{prefix}\" "
                   f"&& meson install -C {source}/b")

    def test_a_clone_and_its_tarball_install_a_program_that_stands_alone(self):
        # The working files, whether or not they are committed.
        shutil.copytree(ROOT, self.folder / "origin", symlinks=True,
                        ignore=lambda at, names: [name for name in names if at == str(ROOT)
                                                  and name.startswith(("build", ".git", "shared"))])
        self.shell("cd origin && git init -q && git add -A && "
                   "git -c user.name=test -c user.email=test@localhost commit -qm all")
        self.shell("git clone -q \"file://$PWD/origin\" clone")
        self.install("clone", "from-clone")
        self.shell("meson dist -C clone/b --no-tests --formats gztar && mkdir tarball && "
                   "tar -xf clone/b/meson-dist/*.tar.gz -C tarball --strip-components 1")
        self.install("tarball", "from-tarball")
        for source in "origin", "clone", "tarball":
            shutil.rmtree(self.folder / source)

        for prefix in "from-clone", "from-tarball":
            self.call(f"{prefix}/bin/thicket", "render", "sponge", "--size=32x32", "--samples=1",
                      "-o", "a.png")
            self.assertGreater(self.pixels("a.png").std(), 10)
            self.check_extras(f"{prefix}/share")

    def check_extras(self, share):
        self.thicket("info", f"{share}/thicket/sponge.es")
        self.call("desktop-file-validate", f"{share}/applications/thicket.desktop")
        self.assertIn(b"Tutorial", self.read(f"{share}/doc/thicket/docs/tutorial.md"))
        page = self.call("man", "--warnings", "-l", f"{share}/man/man1/thicket.1")
        self.assertEqual(page.stderr, "")
        for word in b"--toolbar-seed", b"sponge", b"F11":
            self.assertIn(word, page.stdout)
        for line, offer in (("thicket ren", "render"), ("thicket render --tur", "--turntable"),
                            ("thicket view --lens fi", "fisheye360"),
                            ("thicket info spo", "sponge"), ("thicket render -o a.p", "a.png")):
            done = self.shell(f"source {share}/bash-completion/completions/thicket; "
                              f"COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); "
                              '_thicket thicket "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; '
                              'echo "${COMPREPLY[@]}"')
            self.assertEqual(done.stdout.decode().split(), [offer])
