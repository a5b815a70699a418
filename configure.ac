AC_INIT([Backrank], [0.1.0], [], [backrank])
AC_CONFIG_AUX_DIR([.aux])
AC_CONFIG_SRCDIR([include/backrank/game.h])
AM_INIT_AUTOMAKE([foreign subdir-objects serial-tests -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB

AC_SEARCH_LIBS([exp], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])
AC_SEARCH_LIBS([readline], [readline])
AC_SEARCH_LIBS([yaml_parser_initialize], [yaml])
AC_SEARCH_LIBS([ZSTD_compress], [zstd])
PKG_CHECK_MODULES([CHECK], [check])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
