// The one place that knows where this Boost keeps the first version of Boost.Process.
#pragma once

// Boost 1.74 declares use_vfork, but defines its code only if this is set.
#define BOOST_POSIX_HAS_VFORK 1

#if __has_include(<boost/process/v1/child.hpp>)
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/posix.hpp>
namespace opbench {
namespace bp = boost::process::v1;
}
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/posix.hpp>
namespace opbench {
namespace bp = boost::process;
}
#endif
