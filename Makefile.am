AM_CPPFLAGS = -I$(srcdir)/include -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wpedantic -Wshadow -Wconversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wwrite-strings
ARFLAGS = cr
LDADD = libbackrank.a

noinst_LIBRARIES = libbackrank.a
libbackrank_a_SOURCES =
bin_PROGRAMS =
backrank_SOURCES =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
EXTRA_DIST =
CLEANFILES =
TESTS = $(check_PROGRAMS)

check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = tests/support/runner.c tests/support/support.c tests/support/support.h
tests_libsupport_a_CPPFLAGS = $(AM_CPPFLAGS) -DSOURCE_FOLDER='"$(abs_srcdir)"' \
	-DBUILD_FOLDER='"$(abs_builddir)"'
TEST_LIBS = tests/libsupport.a libbackrank.a $(CHECK_LIBS)

include .parts/engine.am
include .parts/frame.am
include .parts/records.am
include .parts/prompt.am
include .parts/exact.am
include .parts/puzzles.am
include .parts/coach.am
