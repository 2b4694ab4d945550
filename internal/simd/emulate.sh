#!/bin/bash
# Runs the kernels' tests on an emulated Skylake-X, for machines without AVX-512.
#
#   internal/simd/emulate.sh VMLINUZ [PACKAGE...]
#
# VMLINUZ is an x86-64 Linux kernel, such as Debian's /boot/vmlinuz-*. Needs Debian's
# bochs bochs-term bochsbios vgabios isolinux syslinux-common genisoimage cpio busybox-static.
set -euo pipefail
kernel=${1:?usage: emulate.sh VMLINUZ [PACKAGE...]}
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/root" "$work/disc"
CGO_ENABLED=0 go test -c -ldflags=-w -o "$work/root/" "$(dirname "$(realpath "$0")")" "$@"
cp "$kernel" "$work/disc/linux"
cd "$work"

cp /bin/busybox root/
cat >root/init <<'END'
#!/busybox sh
status=passed
for test in /*.test; do $test -test.short -test.v -test.skip='/(avx2|portable)' || status=failed; done
echo "emulation $status"
/busybox sleep 1
END
chmod +x root/init
(cd root && find . | cpio --quiet -o -H newc) >disc/initrd
cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 disc/
# Bochs 2.7 misreports the compact layout of saved registers, so Linux must not use it.
cat >disc/isolinux.cfg <<'END'
default linux initrd=initrd console=ttyS0,115200 quiet panic=-1 reboot=t mitigations=off cryptomgr.notests clearcpuid=xsaves,xsavec,pku,fsrm
END
genisoimage -quiet -o disc.iso -b isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table disc
cat >bochsrc <<'END'
megs: 512
cpu: model=corei7_skylake_x, ips=200000000, reset_on_triple_fault=0
ata0-master: type=cdrom, path=disc.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=serial
display_library: term
sound: driver=dummy
log: bochs.log
panic: action=fatal
END
printf 'continue\nquit\n' >commands
TERM=xterm bochs -q -f bochsrc -rc commands </dev/null >console 2>&1 &
# Bochs draws on a terminal of its own, and stalls unless that is read.
until screen=$(grep -ao '/dev/pts/[0-9]*' console) || ! kill -0 $!; do sleep 1; done
[ -n "$screen" ] || { cat console; exit 1; }
stty -F "$screen" raw -echo
cat "$screen" >/dev/null 2>&1 || true
wait # the machine ends by a triple fault, which Bochs reports as its own failure
cat serial
grep -q 'PASS: TestProduct/avx512/float64' serial && grep -q 'emulation passed' serial
