AC_INIT([Backrank], [0.3], [], [backrank])
AC_CONFIG_AUX_DIR([.aux])
AC_CONFIG_SRCDIR([src/core/game.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

dnl BACKRANK_LIBRARY(TITLE, HEADER, FUNCTION, LIBRARY, DEBIAN-PACKAGE, FEDORA-PACKAGE)
AC_DEFUN([BACKRANK_LIBRARY], [
    found=no
    AC_CHECK_HEADER([$2], [AC_SEARCH_LIBS([$3], [$4], [found=yes])])
    AS_IF([test $found = no], [missing="$missing
  $1: install $5 (Debian, Ubuntu) or $6 (Fedora)"])
])

AC_CHECK_TOOLS([any_compiler], [gcc cc clang])
AS_IF([test -z "$CC$any_compiler"], [AC_MSG_ERROR([there is no C compiler: install gcc])])
AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
AC_SYS_LARGEFILE

missing=
BACKRANK_LIBRARY([the maths library], [math.h], [exp], [m], [libc6-dev], [glibc-devel])
BACKRANK_LIBRARY([POSIX threads], [pthread.h], [pthread_create], [pthread], [libc6-dev], [glibc-devel])
BACKRANK_LIBRARY([iconv], [iconv.h], [iconv_open], [iconv], [libc6-dev], [glibc-devel])
BACKRANK_LIBRARY([terminfo], [term.h], [setupterm], [tinfo ncursesw ncurses], [libncurses-dev], [ncurses-devel])
dnl macOS has an imitation of Readline, which lacks this function.
BACKRANK_LIBRARY([GNU Readline], [readline/readline.h], [rl_check_signals], [readline], [libreadline-dev], [readline-devel])
BACKRANK_LIBRARY([libyaml], [yaml.h], [yaml_parser_initialize], [yaml], [libyaml-dev], [libyaml-devel])
BACKRANK_LIBRARY([Zstandard], [zstd.h], [ZSTD_compress], [zstd], [libzstd-dev], [libzstd-devel])
BACKRANK_LIBRARY([utf8proc], [utf8proc.h], [utf8proc_map_custom], [utf8proc], [libutf8proc-dev], [utf8proc-devel])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([these libraries are missing:$missing])])

AC_CHECK_MEMBER([struct stat.st_mtimespec],
    [AC_DEFINE([st_mtim], [st_mtimespec], [What macOS calls the time of a file's last change.])], [],
    [#include <sys/stat.h>])

dnl The manual page is made by running the program.
AM_CONDITIONAL([CAN_RUN], [test "$cross_compiling" != yes])

dnl Only the tests need Check and libvterm. Calling pkg-config by hand spares autoreconf the need for pkg.m4.
AC_ARG_VAR([PKG_CONFIG], [the pkg-config program, which finds Check])
AC_CHECK_TOOLS([PKG_CONFIG], [pkg-config pkgconf], [false])
AC_SUBST([CHECK_LIBS], [$($PKG_CONFIG --libs check 2>/dev/null)])
AC_SUBST([CHECK_MISSING], ["the tests need Check: install check and pkg-config (Debian, Ubuntu) or check-devel (Fedora)"])
AM_CONDITIONAL([HAVE_CHECK], [test -n "$CHECK_LIBS"])
AM_COND_IF([HAVE_CHECK], [], [AC_MSG_WARN([$CHECK_MISSING])])
AC_CHECK_HEADER([vterm.h], [],
    [AC_MSG_WARN([the prompt's tests need libvterm: install libvterm-dev (Debian, Ubuntu) or libvterm-devel (Fedora)])])

dnl Constants are named by enums here, which a recent clang would keep apart from real numbers.
AC_CHECK_DECL([__clang__], [AC_SUBST([UNWANTED_WARNINGS], [-Wno-enum-float-conversion])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
